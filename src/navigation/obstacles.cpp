// How a walker deals with what the mesh does not show: crates, characters and moving doors.

#include "walker.hpp"

#include <troupe/ext/actors.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::navigation {
namespace {

/// A walker looks at least this far ahead, and keeps this gap from an obstacle, in metres.
constexpr float least_look_ahead = 1;
constexpr float obstacle_gap = 0.05F;

/// The crowd keeps its own members apart.
bool is_outside_crowd(Actor actor) {
    for (; actor; actor = actor.parent()) {
        if (const auto* navigator = actor.get<Navigator>();
            navigator != nullptr && navigator->enabled) {
            return false;
        }
    }
    return true;
}

bool covers(const ext::LooseShape& shape, glm::vec3 point, float margin) {
    return level_length(point - glm::clamp(point, shape.low, shape.high)) <= margin;
}

glm::vec3 right_of(glm::vec3 ahead) {
    return {-ahead.z, 0, ahead.x};
}

}  // namespace

void Walker::look_ahead(const Meshes::Sources& sources) {
    const std::vector<Waypoint>& path = navigator_->course_.path;
    if (!goal_ || is_crossing() || path.empty() || sources.shapes == nullptr) {
        return;
    }
    const glm::vec3 way = level(path.front().position - feet);
    const float braking = glm::dot(velocity, velocity) / navigator_->acceleration;
    obstacle_ = sources.shapes->first_loose(
        {.bottom = feet + glm::vec3{0, sources.settings.step_height, 0},
         .radius = radius,
         .height = sources.settings.height - sources.settings.step_height,
         .way = at_most(way, std::fmax(braking, least_look_ahead))},
        sources.layers, is_outside_crowd);
    if (!obstacle_) {
        return;
    }
    // A goal that is itself an obstacle, or is under one, is reached at the obstacle's side.
    const Actor target = navigator_->target;
    if (ext::is_within(obstacle_->actor, target) || ext::is_within(target, obstacle_->actor) ||
        (!obstacle_->is_kinematic && path.size() == 1 && covers(*obstacle_, *goal_, radius))) {
        stopping_distance_ = std::max(
            stopping_distance_, level_length(*goal_ - feet) - obstacle_->distance + obstacle_gap);
        obstacle_.reset();
    }
}

/// -1 for the left and 1 for the right, whichever is nearer and has room.
std::optional<float> Walker::side_to_pass(const Query& query) const {
    const glm::vec3 right = right_of(glm::normalize(wish));
    const glm::vec3 to_centre = level(((obstacle_->low + obstacle_->high) / 2.0F) - feet);
    const float clearance =
        (glm::dot(obstacle_->high - obstacle_->low, glm::abs(right)) / 2) + radius;
    const float nearer = glm::dot(to_centre, right) > 0 ? -1 : 1;
    for (const float side : {nearer, -nearer}) {
        if (query.sees(*spot_, spot_->point + to_centre + (right * side * clearance))) {
            return side;
        }
    }
    return std::nullopt;
}

/// With no way round, a walker waits for a kinematic body, and pushes on into anything else.
void Walker::avoid_obstacle(const Query& query) {
    if (!obstacle_ || wish == glm::vec3{0} || (is_pushing() && !obstacle_->is_kinematic)) {
        return;
    }
    const float speed = level_length(wish);
    const glm::vec3 ahead = wish / speed;
    const float room = std::max(obstacle_->distance - obstacle_gap, 0.0F);
    if (const std::optional<float> side = side_to_pass(query)) {
        const glm::vec3 inward = level(-obstacle_->normal);
        const glm::vec3 along =
            right_of(glm::dot(inward, ahead) > 0.01F ? glm::normalize(inward) : ahead) * *side;
        wish = glm::normalize(along + (ahead * room)) * speed;
    } else if (obstacle_->is_kinematic) {
        wish = ahead * std::min(speed, speed_to_stop_within(room));
        is_stopped_ = room < obstacle_gap;
    }
}

}  // namespace troupe::navigation
