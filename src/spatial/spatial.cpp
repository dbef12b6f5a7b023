#include "keep_world.hpp"
#include "spaces.hpp"

#include <troupe/ext/functions.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe {

Spatial::Spatial() = default;
Spatial::~Spatial() = default;

namespace {

glm::vec3 point_in_world(const Spatial& spatial, Actor actor, glm::vec3 point) {
    return spatial.world_matrix(actor) * glm::vec4{point, 1};
}

}  // namespace

void Appearance::describe(StructType<Appearance>& type) {
    type.name("Appearance")
        .field("visible", &Appearance::visible)
        .field("color", &Appearance::color)
        .field("opacity", &Appearance::opacity)
        .field("cutout", &Appearance::cutout);
}

void Spatial::describe(SubsystemType<Spatial>& type) {
    type.name("spatial")
        .doc("Keeps world matrices and inherited values.")
        .attaches<&Spatial::attach>();
    ext::expose<point_in_world>(type, "world_position(actor, point?)",
                                "Where an actor is, or a point in the actor's own space");
    ext::expose<&Spatial::world_rotation>(type, "world_rotation(actor)",
                                          "An actor's rotation in the world");
    ext::expose<&Spatial::appearance>(type, "appearance(actor)", "The actor's inherited values");
}

void Spatial::attach() {
    spaces_ = std::make_unique<spatial::Spaces>(world());
    core::add_tree_listener(world(), *spaces_);
}

glm::mat4 Spatial::world_matrix(Actor actor) const {
    return spaces_->world_matrix(actor);
}

glm::quat Spatial::world_rotation(Actor actor) const {
    return ext::rotation_of(world_matrix(actor));
}

Appearance Spatial::appearance(Actor actor) const {
    const spatial::Space* space = spaces_->find(actor);
    if (space == nullptr) {
        return {};
    }
    core::require_own_lane(actor, "read the appearance of", "ask it by a message");
    return space->appearance(core::slot_of(actor));
}

void Spatial::dump(Actor actor, Value::Map& entries) {
    if (!actor) {
        return;
    }
    const glm::mat4 matrix = world_matrix(actor);
    Value::List numbers;
    numbers.reserve(16);
    for (int i = 0; i < 16; ++i) {
        numbers.emplace_back(matrix[i / 4][i % 4] + 0.0F);  // Adding zero turns -0 into 0.
    }
    entries.emplace_back("world", std::move(numbers));
    entries.emplace_back("visible", appearance(actor).visible);
}

}  // namespace troupe
