#include "referee.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>

namespace troupe::net {
namespace {

/// A client may use this many seconds' worth of movement at once, since its packets arrive in
/// bursts, and since a hand swings and a player teleports.
constexpr float burst_seconds = 2;

}  // namespace

glm::vec3 Referee::in_world(const Entry& entry, glm::vec3 position) const {
    return session_.world.subsystem<Spatial>().world_matrix(entry.actor.parent()) *
           glm::vec4{position, 1};
}

bool Referee::allows_move(Entry& entry, const Pose& to) const {
    if (!session_.net.max_speed) {
        return true;
    }
    const float limit = *session_.net.max_speed;
    glm::vec3 way = in_world(entry, to.position) -
                    in_world(entry, session_.replicas.destination_of(entry).position);
    // A fall can be faster than anything that a player steers.
    way.y = std::max(way.y, 0.0F);
    const double seconds =
        static_cast<double>(session_.clock - entry.moved_in) / session_.world.steps_per_second();
    const float excess =
        std::max(entry.excess - (limit * static_cast<float>(seconds)), 0.0F) + glm::length(way);
    if (!(excess <= limit * burst_seconds)) {
        return false;
    }
    entry.excess = excess;
    entry.moved_in = session_.clock;
    return true;
}

std::optional<std::string> Referee::objection_to_grab(std::uint32_t peer,
                                                      const Entry& object) const {
    const auto* grabbable = object.actor.get<Grabbable>();
    if (grabbable == nullptr || !grabbable->enabled || ReplicaTable::is_of_player(*object.self)) {
        return "it has no enabled Grabbable, or is part of a player";
    }
    if (const auto* socket = grabbable->socket().get<Socket>();
        socket != nullptr && socket->locks) {
        return "its socket locks it";
    }
    if (!session_.net.reach || !session_.net.player) {
        return std::nullopt;
    }
    const Entry* player = session_.replicas.find(session_.players.all.at(peer));
    if (player == nullptr ||
        glm::distance(in_world(*player, session_.replicas.destination_of(*player).position),
                      in_world(object, object.pose().position)) >
            *session_.net.reach + grabbable->radius) {
        return "it is beyond net.reach";
    }
    return std::nullopt;
}

}  // namespace troupe::net
