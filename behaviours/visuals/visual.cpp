#include <troupe/behaviours/visual.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/findings.hpp>
#include <troupe/core/world.hpp>
#include <troupe/visuals/visuals.hpp>

#include <fmt/core.h>

namespace troupe {
namespace {

ext::MeshChoice part_of(World& world, const AssetPath& file, std::uint32_t part) {
    std::shared_ptr<const ModelData> model = world.subsystem<Assets>().model(file);
    if (part >= model->meshes.size()) {
        throw Error{fmt::format("{} has no part {}: it has {}, counted from 0", file.path, part,
                                model->meshes.size())};
    }
    return {.model = std::move(model), .part = part};
}

}  // namespace

void Visual::describe(BehaviourType<Visual>& type) {
    type.name("Visual")
        .doc("Draws a primitive, or one part of a model.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<Assets>()
        .property("mesh", &Visual::mesh, &Visual::set_mesh, {.doc = "A primitive, 1 m across"})
        .property("file", &Visual::file, &Visual::set_file,
                  {.doc = "A model file, in place of `mesh`"})
        .property("part", &Visual::part, &Visual::set_part,
                  {.doc = "The index of the mesh in the model, counted from 0"})
        .property("lit", &Visual::lit, &Visual::set_lit,
                  {.doc = "If false, the mesh shows its plain colour, with no lighting"})
        .property("shadows", &Visual::shadows, &Visual::set_shadows,
                  {.doc = "Whether it casts shadows"})
        .property("variant", &Visual::variant, &Visual::set_variant,
                  {.doc = "One of the model's named sets of materials"})
        .checks<&Visual::check>();
}

template <class T>
void Visual::change(T Settings::* field, T value) {
    Settings wanted = settings_;
    wanted.*field = std::move(value);
    if (running_) {
        show(wanted);
    }
    settings_ = std::move(wanted);
}

void Visual::set_mesh(Primitive mesh) {
    change(&Settings::mesh, mesh);
}

void Visual::set_file(AssetPath file) {
    if (!running_ && actor() && !file.path.empty()) {
        // `part` may not have been set yet, so check only that the file has a mesh.
        part_of(world(), file, 0);
    }
    change(&Settings::file, std::move(file));
}

void Visual::set_part(std::uint32_t part) {
    if (!running_ && actor() && !settings_.file.path.empty()) {
        part_of(world(), settings_.file, part);
    }
    change(&Settings::part, part);
}

void Visual::set_lit(bool lit) {
    change(&Settings::lit, lit);
}

void Visual::set_shadows(bool shadows) {
    change(&Settings::shadows, shadows);
}

void Visual::set_variant(std::string variant) {
    if (!running_ && actor() && !settings_.file.path.empty()) {
        ext::variant_of(*part_of(world(), settings_.file, 0).model, variant);
    }
    change(&Settings::variant, std::move(variant));
}

void Visual::check(Findings& findings) const {
    if (settings_.file.path.empty() && !settings_.variant.empty()) {
        findings.error(R"(a primitive has no variants: give a "file")", "variant");
    }
}

void Visual::start() {
    running_ = true;
    show(settings_);
}

void Visual::stop() {
    running_ = false;
    drawable_.withdraw();
}

void Visual::show(const Settings& settings) {
    ext::MeshChoice choice = settings.file.path.empty()
                                 ? ext::mesh_of(settings.mesh)
                                 : part_of(world(), settings.file, settings.part);
    choice.lit = settings.lit;
    choice.shadows = settings.shadows;
    choice.variant = ext::variant_of(*choice.model, settings.variant);
    drawable_.show(*this, std::move(choice));
}

}  // namespace troupe
