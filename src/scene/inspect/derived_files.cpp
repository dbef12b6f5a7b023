#include "scene/derived_files.hpp"

#include "create/builder.hpp"
#include "inspect/check.hpp"
#include "read/scene_reader.hpp"
#include "scene/file_paths.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>

#include <algorithm>

namespace troupe::scene {
namespace {

/// Adds a region's actors under it at once, and returns the top ones.
std::vector<Actor> load_under(World& world, Actor holder, const std::string& file) {
    Load load{world};
    const ScenePlan plan = read_scene(load, file);
    load.faults.throw_if_failed();
    core::ActorBatch batch{world};
    const core::SceneRoot under{world, holder};
    Builder builder{world, batch, load.faults};
    const std::size_t own_children = holder.children().size();
    for (const auto& root : plan.roots) {
        builder.create(*root, holder, plan.name_of(*root), root->tags);
    }
    builder.fill();
    load.faults.throw_if_failed();
    load.keep();
    batch.finish();
    std::vector<Actor> added = holder.children();
    added.erase(added.begin(),
                added.begin() + static_cast<std::ptrdiff_t>(std::min(own_children, added.size())));
    return added;
}

std::vector<std::pair<Actor, std::string>> regions_under(const std::vector<Actor>& tops) {
    std::vector<std::pair<Actor, std::string>> regions;
    for (const Actor top : tops) {
        for (const Actor actor : ext::subtree_of(top)) {
            for (const meta::BehaviourDescription* type : ext::types_of(actor)) {
                for (const meta::Field& field : type->fields) {
                    if (field.holds_scene) {
                        regions.emplace_back(actor,
                                             ext::read_field(field, ext::get(actor, *type)).text());
                    }
                }
            }
        }
    }
    return regions;
}

/// `open` has the files of the enclosing regions, since a region may name its own file.
void bake_parts(World& world, const std::vector<Actor>& tops, std::vector<std::string> open) {
    for (ext::SceneBaker* baker : ext::find_all<ext::SceneBaker>(world)) {
        baker->bake_part();
    }
    for (const auto& [holder, file] : regions_under(tops)) {
        if (!holder || file.empty() || std::ranges::find(open, file) != open.end()) {
            continue;
        }
        const std::vector<Actor> loaded = load_under(world, holder, file);
        open.push_back(file);
        bake_parts(world, loaded, open);
        open.pop_back();
        std::ranges::for_each(loaded, &Actor::destroy);
    }
}

}  // namespace

std::vector<ext::SceneBaker::File> derived_files_of(const Registry& registry,
                                                    const std::string& scene) {
    std::vector<ext::SceneBaker::File> files;
    if (needs_baker(registry, scene)) {
        World world{registry, {.log = [](Severity, std::string_view) {}}};
        load_scene(world, scene);
        bake_parts(world, world.roots(), {});
        for (ext::SceneBaker* baker : ext::find_all<ext::SceneBaker>(world)) {
            files.push_back(baker->baked_file());
        }
    }
    return files;
}

}  // namespace troupe::scene
