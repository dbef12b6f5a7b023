#include "simulation/placement.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/feeds.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace troupe::physics {
namespace {

/// An actor's axes in the world, split into a rotation and the remaining scale and shear.
struct Axes {
    glm::quat turn{1, 0, 0, 0};
    glm::mat3 stretch{1};

    [[nodiscard]] bool is_even() const {
        return stretch[0][0] > 0 && stretch == glm::mat3{stretch[0][0]};
    }
    [[nodiscard]] Axes turned(glm::quat rotation) const;
    [[nodiscard]] Axes scaled(glm::vec3 scale) const {
        return {turn, {stretch[0] * scale.x, stretch[1] * scale.y, stretch[2] * scale.z}};
    }
};

/// Whether two scales differ by more than the rounding error of turning their actor.
bool differ(const glm::mat3& a, const glm::mat3& b) {
    constexpr float tolerance = 1e-5F;
    for (int axis = 0; axis < 3; ++axis) {
        if (!(glm::distance(a[axis], b[axis]) <= tolerance * glm::length(a[axis]))) {
            return true;
        }
    }
    return false;
}

Axes Axes::turned(glm::quat rotation) const {
    if (is_even()) {
        return {turn * rotation, stretch};
    }
    const glm::mat3 axes = stretch * glm::mat3_cast(rotation);
    const glm::quat nearest = ext::rotation_of(glm::mat4{axes});
    const glm::mat3 left = glm::mat3_cast(glm::conjugate(nearest)) * axes;
    return {turn * nearest, differ(left, stretch) ? left : stretch};
}

Axes axes_above(Actor actor) {
    std::vector<const Hierarchy*> places;
    for (Actor above = actor.parent(); above; above = above.parent()) {
        if (const auto* place = above.get<Hierarchy>()) {
            places.push_back(place);
        }
    }
    Axes axes;
    for (; !places.empty(); places.pop_back()) {
        axes = axes.turned(places.back()->rotation()).scaled(places.back()->scale());
    }
    return axes;
}

glm::mat4 parent_matrix(const Collider& collider) {
    return collider.depth == 0
               ? glm::mat4{1}
               : collider.place->world().subsystem<Spatial>().world_matrix(collider.actor.parent());
}

Stance own_pose(const Collider& collider) {
    return {collider.place->position(), collider.place->rotation()};
}

/// The three axes from `first` on, if the body has been measured.
std::optional<glm::mat3> measured(const BodyMemory& memory, std::size_t first) {
    const std::vector<glm::vec3>& axes = memory.measure;
    return axes.size() == 6
               ? std::optional{glm::mat3{axes[first], axes[first + 1], axes[first + 2]}}
               : std::nullopt;
}

}  // namespace

Placement find_placement(const Collider& collider) {
    const Stance own = own_pose(collider);
    const Axes above = collider.depth == 0 ? Axes{} : axes_above(collider.actor);
    Axes axes = above.turned(own.rotation);
    Placement placement{.frame = {parent_matrix(collider) * glm::vec4{own.position, 1}, axes.turn}};
    if (collider.role == Role::dynamic) {
        BodyMemory& memory = *collider.memory;
        placement.placed = !memory.frame || memory.seen != own || memory.lost;
        if (above.is_even()) {
            memory.measure.clear();
        } else if (!placement.placed && measured(memory, 0) == above.stretch) {
            axes.stretch = *measured(memory, 3);
        } else {
            memory.measure = {above.stretch[0], above.stretch[1], above.stretch[2],
                              axes.stretch[0],  axes.stretch[1],  axes.stretch[2]};
        }
        if (placement.placed) {
            memory.teleported = memory.teleported || memory.seen;
            memory.frame = placement.frame;
            memory.seen = own;
        } else if (std::exchange(placement.frame, *memory.frame) != *memory.frame) {
            move_actor(collider);
        }
    }
    placement.stretch = axes.scaled(collider.place->scale()).stretch;
    return placement;
}

void move_actor(const Collider& collider) {
    BodyMemory& memory = *collider.memory;
    Stance own = *memory.frame;
    if (const glm::mat4 parent = parent_matrix(collider); parent != glm::mat4{1}) {
        const glm::dmat4 inward = glm::inverse(glm::dmat4{parent});
        own.position = inward * glm::dvec4{own.position, 1};
        if (glm::mat3{parent} != glm::mat3{1} && is_finite(own.position)) {
            own.rotation =
                ext::rotation_of(glm::mat4{glm::mat3{inward} * glm::mat3_cast(own.rotation) *
                                           measured(memory, 3).value_or(glm::mat3{1})});
        }
    }
    // Under a parent with zero scale, no local pose gives this frame.
    if (is_finite(own.position) && std::isnormal(glm::dot(own.rotation, own.rotation)) &&
        own != own_pose(collider)) {
        collider.place->set_pose(own.position, own.rotation);
    }
    memory.seen = own_pose(collider);
}

}  // namespace troupe::physics
