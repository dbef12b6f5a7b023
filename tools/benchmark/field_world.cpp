#include "field_world.hpp"
#include "stage.hpp"

#include "assets/baked_model.hpp"

#include <troupe/behaviours/visual.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::benchmark {
namespace {

/// Writes the model in the baked format, which needs no importer.
void write_model(std::ostream& out) {
    assets::BakedModel baked;
    baked.model.prefab = "{}";
    baked.model.meshes = Field::meshes();
    baked.model.materials.emplace_back();
    out << assets::encode(baked);
}

}  // namespace

FieldWorld::FieldWorld(const Field& field, bool lit)
    : field_{field}, model_{write_model, ".glb"}, world_{stock_registry(), on_threads(1)} {
    world_.subsystem<Visuals>().background = {0, 0, 0};
    const AssetPath file{model_.path()};
    for (std::size_t gem = 0; gem < field.size(); ++gem) {
        const Actor actor = world_.spawn<Visual>();
        Visual& visual = *actor.get<Visual>();
        visual.set_file(file);
        visual.set_part(Field::shape_of(gem));
        visual.set_lit(lit);
        gems_.push_back(actor.get<Hierarchy>());
    }
}

const DrawList& FieldWorld::advance(std::span<const std::uint32_t> moving, const Poses& poses) {
    for (const std::uint32_t gem : moving) {
        gems_[gem]->set_pose(field_.position(gem, poses), poses.rotation(gem));
    }
    world_.step();
    return world_.subsystem<Visuals>().draw_list();
}

}  // namespace troupe::benchmark
