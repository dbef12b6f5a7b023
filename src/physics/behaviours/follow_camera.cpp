#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/follow_camera.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/core/world.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe {
namespace {

/// In degrees, short of straight up and down.
constexpr float steepest_pitch = 85;
/// How fast the camera backs out once the way is clear, in metres per second. It moves in at once.
constexpr float backing_speed = 8;
constexpr float least_radius = 0.01F;

}  // namespace

void FollowCamera::describe(BehaviourType<FollowCamera>& type) {
    type.name("FollowCamera")
        .doc(
            "Orbits a target with the input actions turn_left, turn_right, look_up and look_down, "
            "and stays out of collision shapes.")
        .needs<Camera>()
        .needs<Hierarchy>()
        .needs<Input>()
        .needs<Physics>()
        .phase(Phase::late)
        .property("target", &FollowCamera::target,
                  {.doc = "The actor to orbit; if null, the camera stands still"})
        .property("distance", &FollowCamera::distance, {.doc = "In metres", .min = 0})
        .property("offset", &FollowCamera::offset,
                  {.doc = "The look-at point's offset from the target, along the world's axes"})
        .property("yaw", &FollowCamera::yaw, {.doc = "Degrees to the left of -Z"})
        .property(
            "pitch", &FollowCamera::pitch,
            {.doc = "Degrees above the horizontal", .min = -steepest_pitch, .max = steepest_pitch})
        .property("degrees_per_second", &FollowCamera::degrees_per_second,
                  {.doc = "How fast it orbits", .min = 0})
        .property("radius", &FollowCamera::radius,
                  {.doc = "The gap that the camera keeps from shapes, in metres",
                   .min = least_radius,
                   .max = 100})
        .state("held_in", &FollowCamera::held_in_,
               {.doc = "The camera's actual distance, while a shape forces it closer"});
}

void FollowCamera::update(float dt) {
    if (!target) {
        return;
    }
    const Input& input = world().subsystem<Input>();
    const float step = degrees_per_second * dt;
    yaw = std::remainder(yaw + (step * (input.value("turn_left") - input.value("turn_right"))),
                         360.0F);
    pitch = std::clamp(pitch + (step * (input.value("look_up") - input.value("look_down"))),
                       -steepest_pitch, steepest_pitch);
    const glm::quat rotation = glm::angleAxis(glm::radians(yaw), glm::vec3{0, 1, 0}) *
                               glm::angleAxis(glm::radians(pitch), glm::vec3{1, 0, 0});

    // The look-at point may be inside a ceiling, so it is found by a sweep from the target too.
    // With no offset, it may be inside the floor.
    glm::vec3 pivot = world().subsystem<Spatial>().world_matrix(target)[3];
    const bool is_on_ground = glm::length(offset) < radius &&
                              room_along(pivot, {0, -1, 0}, radius, least_radius) < radius;
    const glm::vec3 lift = offset + glm::vec3{0, is_on_ground ? radius + least_radius : 0, 0};
    if (const float height = glm::length(lift); height > 0) {
        const float headroom = room_along(pivot, lift / height, height + radius, least_radius);
        pivot += lift / height * std::max(headroom - radius, 0.0F);
    }
    const glm::vec3 back = rotation * glm::vec3{0, 0, 1};
    const float wanted = std::min(distance, held_in_.value_or(distance) + (backing_speed * dt));
    const float room = room_along(pivot, back, wanted, radius);
    held_in_ = room < distance ? std::optional{room} : std::nullopt;

    Hierarchy& place = *actor().get<Hierarchy>();
    place.set_world_position(pivot + (back * room));
    place.set_world_rotation(rotation);
}

/// The result falls a little short of the hit, so that the next sweep starts clear.
float FollowCamera::room_along(glm::vec3 from, glm::vec3 way, float length, float gap) const {
    const auto& physics = world().subsystem<Physics>();
    const QueryFilter filter{.ignore = target};
    // If the target is right against a wall, a full-size sphere would be stuck from the start.
    float size = 2 * gap;
    while (size > 2 * least_radius &&
           !physics.overlap({.position = from, .size = glm::vec3{size}}, filter).empty()) {
        size *= 0.75F;
    }
    const std::optional<RayHit> hit =
        physics.sweep({.position = from, .size = glm::vec3{size}}, way, length, filter);
    return hit ? std::max(hit->distance - (least_radius / 10), 0.0F) : length;
}

}  // namespace troupe
