#include "shapes/whole_model.hpp"
#include "simulation/simulation.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/scene/asset_changed.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {
namespace {

using ext::Setting;

bool is_near(glm::vec3 point) {
    return physics::within(point, physics::world_radius);
}

bool takes_mesh(const ShapeSettings& settings) {
    return settings.kind == ShapeKind::hull || settings.kind == ShapeKind::mesh;
}

void require_valid(const ShapeSettings& settings) {
    const glm::vec3 size = settings.size.value_or(glm::vec3{1});
    if (!is_near(size) || std::min({size.x, size.y, size.z}) <= 0) {
        throw Error{"each extent of a size must be more than 0, and at most 100 km"};
    }
    if (!is_near(settings.offset) || !std::ranges::all_of(settings.points, is_near)) {
        throw Error{"a shape's offset and points must be within 100 km of its actor"};
    }
}

std::shared_ptr<const MeshData> part_of(const std::shared_ptr<const ModelData>& model,
                                        std::uint32_t part, const AssetPath& file) {
    if (part >= model->meshes.size() || model->meshes[part].vertices.empty()) {
        throw Error{fmt::format("{} has no part {}: it has {}, counted from 0", file.path, part,
                                model->meshes.size())};
    }
    return {model, &model->meshes[part]};
}

}  // namespace

void Contact::describe(MessageType<Contact>& type) {
    type.name("Contact")
        .doc("The actor has begun to touch another.")
        .field("other", &Contact::other)
        .field("point", &Contact::point, {.doc = "In the world's space"})
        .field("normal", &Contact::normal,
               {.doc = "The direction in which the other actor pushes this one"})
        .field("impulse", &Contact::impulse, {.doc = "In newton-seconds; 0 for a trigger"});
}

void ContactEnded::describe(MessageType<ContactEnded>& type) {
    type.name("ContactEnded")
        .doc("The actor no longer touches another actor, which may have been destroyed.")
        .field("other", &ContactEnded::other);
}

void Shape::describe(BehaviourType<Shape>& type) {
    type.name("Shape")
        .doc(
            "A collision volume. It is part of the nearest Body on its actor or an ancestor, and "
            "is static if there is none.")
        .needs<Hierarchy>()
        .needs<Physics>()
        .needs<Assets>()
        .handles<&Shape::refresh>()
        .checks<&Shape::check>()
        .sends<Contact, ContactEnded>();
    ext::set_authority(type, meta::Authority::everywhere);
    add(type, Setting<&ShapeSettings::kind>{}, "kind",
        {.doc = "The shape's form; the axis of a capsule or a cylinder is Y"});
    add(type, Setting<&ShapeSettings::size>{}, "size",
        {.doc = "Full extents, before the actor's scale; null fits a Visual of the same kind"});
    add(type, Setting<&ShapeSettings::offset>{}, "offset",
        {.doc = "The offset of the shape's centre from the actor"});
    add(type, Setting<&ShapeSettings::points>{}, "points",
        {.doc = "The points that a convex hull is built from"});
    add(type, Setting<&ShapeSettings::file>{}, "file",
        {.doc = "The model file for a hull or a mesh; if empty, the actor's Visual or Model"});
    add(type, Setting<&ShapeSettings::part>{}, "part",
        {.doc = "The index of the mesh in the model, counted from 0"});
    add(type, Setting<&ShapeSettings::trigger>{}, "trigger",
        {.doc = "If true, the shape reports what enters it, and blocks nothing"});
    add(type, Setting<&ShapeSettings::layer>{}, "layer",
        {.doc = "The collision layer, which can have any name"});
    add(type, Setting<&ShapeSettings::mask>{}, "mask",
        {.doc = "The layers that the shape collides with; null for all"});
    type.state("borrowed", &Shape::borrowed_).state("swept_to", &Shape::swept_to_);
    type.uniform("size");
    type.gizmo({.shape = Gizmo::Shape::box, .size = "size", .offset = "offset", .when = "kind=box"})
        .gizmo({.shape = Gizmo::Shape::sphere,
                .size = "size",
                .offset = "offset",
                .when = "kind=sphere"})
        .gizmo({.shape = Gizmo::Shape::capsule,
                .size = "size",
                .offset = "offset",
                .when = "kind=capsule"})
        .gizmo({.shape = Gizmo::Shape::cylinder,
                .size = "size",
                .offset = "offset",
                .when = "kind=cylinder"})
        .gizmo({.shape = Gizmo::Shape::points, .offset = "points", .when = "kind=hull"});
}

void Shape::set_settings(ShapeSettings settings) {
    require_valid(settings);
    if (!settings.file.path.empty() && actor()) {
        part_of(world().subsystem<Assets>().model(settings.file), settings.part, settings.file);
    }
    if (running_) {
        std::optional<physics::MeshSource> source = source_for(settings);
        mesh_ = mesh_for(settings, source);
        borrowed_ = std::move(source);
        physics::Simulation::of(*this).changed(actor());
    }
    keep(std::move(settings));
}

// The shape's mesh may come from the actor's `Visual` or `Model`.
void Shape::refresh(const AssetChanged& /*change*/) {
    if (mesh_) {
        set_settings(settings());
    }
}

void Shape::check(Findings& findings) const {
    const ShapeSettings& own = settings();
    if (!own.file.path.empty() && (!takes_mesh(own) || !own.points.empty())) {
        findings.warn(takes_mesh(own)
                          ? R"(a Shape with "points" ignores its "file")"
                          : R"(a Shape ignores its "file" unless its "kind" is "hull" or "mesh")",
                      "file");
    }
    if (!own.points.empty() && !takes_mesh(own)) {
        findings.warn(R"(a Shape ignores its "points" unless its "kind" is "hull")", "points");
    }
    static_cast<void>(mesh_for(own, source_for(own)));
}

void Shape::start() {
    if (!borrowed_) {
        borrowed_ = source_for(settings());
    }
    mesh_ = mesh_for(settings(), borrowed_);
    running_ = true;
    physics::Simulation::of(*this).enrol(*this, true);
}

void Shape::stop() {
    running_ = false;
    physics::Simulation::of(*this).enrol(*this, false);
}

std::optional<physics::MeshSource> Shape::source_for(const ShapeSettings& settings) const {
    if (!takes_mesh(settings) || !settings.points.empty() || !settings.file.path.empty()) {
        return std::nullopt;
    }
    if (const auto* visual = actor().get<Visual>()) {
        return physics::MeshSource{visual->file(), visual->file().path.empty()
                                                       ? static_cast<std::uint32_t>(visual->mesh())
                                                       : visual->part()};
    }
    if (const auto* model = actor().get<Model>(); model != nullptr && !model->file().path.empty()) {
        return physics::MeshSource{model->file()};
    }
    throw Error{
        R"(a hull or a mesh needs "points", a "file", or a Visual or a Model on its actor)"};
}

std::shared_ptr<const MeshData> Shape::mesh_for(
    const ShapeSettings& settings, const std::optional<physics::MeshSource>& source) const {
    if (!takes_mesh(settings)) {
        return nullptr;
    }
    if (!settings.points.empty()) {
        auto mesh = std::make_shared<MeshData>();
        for (const glm::vec3 point : settings.points) {
            mesh->vertices.push_back({.position = point});
        }
        return mesh;
    }
    const auto [file, part] = source.value_or(physics::MeshSource{settings.file, settings.part});
    const std::shared_ptr<const ModelData> model = file.path.empty()
                                                       ? ext::mesh_of(Primitive::box).model
                                                       : world().subsystem<Assets>().model(file);
    if (part) {
        return part_of(model, *part, file);
    }
    auto whole = std::make_shared<const MeshData>(physics::whole_model(*model));
    if (whole->vertices.empty()) {
        throw Error{file.path + " draws no triangles to make a shape from"};
    }
    return whole;
}

}  // namespace troupe
