#include "reach.hpp"

#include "player.hpp"

#include <troupe/behaviours/socket.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <map>

namespace troupe::interaction {
namespace {

/// A hand that aims at a distant object may miss its radius by this share of the distance.
constexpr float aiming_error = 0.12F;
/// Two hands that hold an object within this many metres of each other share one point.
constexpr float same_point = 0.001F;

glm::vec3 position_of(const Catch& each) {
    return pose_of(*each.object).world_matrix() *
           glm::vec4{each.point == nullptr ? glm::vec3{0} : each.point->position, 1};
}

bool is_taken(const Catch& each) {
    const std::vector<Grip> grips = each.object->grips();
    if (grips.empty() || each.object->hands < 2) {
        return false;
    }
    const Hierarchy& place = pose_of(*each.object);
    return glm::distance(place.world_position() + (place.world_rotation() * grips.back().point()),
                         position_of(each)) < same_point;
}

std::vector<Catch> catches_of(Grabbable& object, Hand hand) {
    const auto* socket = object.socket().get<Socket>();
    if (!object.enabled || object.dormant() || (socket != nullptr && socket->locks)) {
        return {};
    }
    if (object.points.empty()) {
        return {{&object}};
    }
    std::vector<Catch> all;
    for (const GrabPoint& point : object.points) {
        if (point.hand.value_or(hand) == hand) {
            all.push_back({&object, &point});
        }
    }
    if (!std::ranges::all_of(all, is_taken)) {
        std::erase_if(all, is_taken);
    }
    return all;
}

Ray aim_of(const Grabber& grabber) {
    const Spatial& spatial = grabber.world().subsystem<Spatial>();
    const Actor rig = rig_of(grabber.actor());
    const XrMotion aim = grabber.world().subsystem<Xr>().hand_motion(
        grabber.actor().get<XrController>()->hand, HandPose::aim);
    const glm::quat facing = aim.rotation ? spatial.world_rotation(rig) * *aim.rotation
                                          : pose_of(grabber).world_rotation();
    return {pose_of(grabber).world_position(), facing * glm::vec3{0, 0, -1}, grabber.range};
}

bool can_be_fetched(const Catch& each, const Grabber& grabber, const Carrying& carrying) {
    const Actor object = each.object->actor();
    if (each.object->grabber() || !carrying.is_free(object) ||
        !grabber.world().subsystem<Spatial>().appearance(object).visible) {
        return false;
    }
    const glm::vec3 hand = pose_of(grabber).world_position();
    const glm::vec3 way = position_of(each) - hand;
    const Ray sight{hand, way, std::max(glm::length(way) - each.object->radius, 0.0F)};
    return !grabber.world().subsystem<Rays>().cast(sight, [&](const RayHit& hit) {
        return (hit.solid || hit.visible) && !ext::is_within(hit.actor, object) &&
               !is_own_shape(hit, grabber.actor());
    });
}

}  // namespace

std::optional<Catch> find_catch(const Grabber& grabber, std::span<Grabbable* const> objects,
                                const Carrying& carrying) {
    const Hand hand = grabber.actor().get<XrController>()->hand;
    const Ray aim = aim_of(grabber);
    std::multimap<float, Catch> near;
    std::multimap<float, Catch> far;
    for (Grabbable* object : objects) {
        for (Catch each : catches_of(*object, hand)) {
            const glm::vec3 way = position_of(each) - aim.origin;
            const float along = glm::dot(way, aim.direction);
            const float aside = glm::length(glm::cross(way, aim.direction));
            if (const float gap = glm::length(way) - object->radius; gap <= grabber.reach) {
                near.emplace(gap, each);
            } else if (object->from_afar && gap <= aim.length &&
                       aside <= object->radius + (aiming_error * along) && along > 0) {
                each.from_afar = true;
                far.emplace(aside / along, each);
            }
        }
    }
    for (const auto* candidates : {&near, &far}) {
        for (const auto& [rank, each] : *candidates) {
            if (!moves_with(grabber.actor(), each.object->actor()) &&
                (!each.from_afar || can_be_fetched(each, grabber, carrying))) {
                return each;
            }
        }
    }
    return std::nullopt;
}

bool moves_with(Actor follower, Actor object) {
    std::vector<Actor> passed;
    while (follower && follower != object) {
        const auto* link = follower.get<Grabbable>();
        const Actor anchor = link == nullptr  ? Actor{}
                             : link->socket() ? link->socket()
                                              : link->grabber();
        const bool carried = anchor && std::ranges::find(passed, follower) == passed.end();
        if (carried) {
            passed.push_back(follower);
        }
        follower = carried ? anchor : follower.parent();
    }
    return follower == object;
}

}  // namespace troupe::interaction
