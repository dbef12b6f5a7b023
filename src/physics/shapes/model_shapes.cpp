#include "shapes/model_shapes.hpp"

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/spatial/spatial.hpp>

#include <ranges>

namespace troupe::physics {

namespace {

/// The nodes and their descendants. The last sibling comes first, since saves hold that order.
std::vector<Actor> with_descendants(std::span<const Actor> nodes) {
    std::vector<Actor> all;
    for (std::vector<Actor> open{nodes.begin(), nodes.end()}; !open.empty();) {
        all.push_back(open.back());
        open.pop_back();
        std::ranges::copy(all.back().children(), std::back_inserter(open));
    }
    return all;
}

bool draws_triangles(World& world, Actor node, const AssetPath& file) {
    const Visual* visual = node.get<Visual>();
    if (visual == nullptr || visual->file() != file) {
        return false;
    }
    const std::shared_ptr<const ModelData> model = world.subsystem<Assets>().model(file);
    return visual->part() < model->meshes.size() && !model->meshes[visual->part()].indices.empty();
}

void set_kind(Shape& shape, ShapeKind kind) {
    ShapeSettings settings = shape.settings();
    settings.kind = kind;
    shape.set_settings(std::move(settings));
}

}  // namespace

void give_shapes(World& world, Actor model, const AssetPath& file, std::span<const Actor> nodes,
                 ModelShapes collide, std::vector<Actor>& shaped) {
    for (const Actor node : std::exchange(shaped, {})) {
        if (node && !node.has<Body>()) {
            node.remove<Shape>();
        }
    }
    bool draws = false;
    bool has_parts = false;
    const bool matters = collide != ModelShapes::none || model.has<Body>();
    for (const Actor node : with_descendants(matters ? nodes : std::span<const Actor>{})) {
        const bool is_drawn = draws_triangles(world, node, file);
        if (is_drawn && collide != ModelShapes::none && !node.has<Shape>()) {
            set_kind(node.add<Shape>(),
                     collide == ModelShapes::hull ? ShapeKind::hull : ShapeKind::mesh);
            shaped.push_back(node);
        }
        draws = draws || is_drawn;
        has_parts = has_parts || (node.has<Shape>() && !node.has<Body>());
    }
    // A body needs a `Shape` on its own actor, and a `Shape` with default settings would be a 1 m
    // box.
    Shape* own = model.has<Body>() ? model.get<Shape>() : nullptr;
    if (own != nullptr && (has_parts || (draws && !model.has<Visual>())) &&
        own->settings().kind == ShapeKind::box && !own->settings().size) {
        set_kind(*own, has_parts ? ShapeKind::compound : ShapeKind::mesh);
    }
}

void turn_velocities(World& world, Actor model, std::span<const Actor> nodes) {
    for (const Actor node : with_descendants(nodes)) {
        Body* body = node.get<Body>();
        for (const char* name : {"velocity", "angular_velocity"}) {
            if (const auto own =
                    body == nullptr ? glm::vec3{0} : ext::Fields{*body}.get(name).as<glm::vec3>();
                own != glm::vec3{0}) {
                ext::Fields{*body}.set(name,
                                       world.subsystem<Spatial>().world_rotation(model) * own);
            }
        }
    }
}

}  // namespace troupe::physics
