#include "players.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/spatial/spatial.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {

Pose world_pose_of(World& world, Actor actor) {
    const Spatial& spatial = world.subsystem<Spatial>();
    return {spatial.world_matrix(actor)[3], spatial.world_rotation(actor)};
}

bool shows_the_view(Actor actor) {
    const auto* camera = actor.get<Camera>();
    return camera != nullptr && !camera->texture_size;
}

// A camera that moves by itself does so only on its owner, unless it is replicated.
Actor head_of(Actor player) {
    const std::vector<Actor> parts = ext::subtree_of(player);
    auto head = std::ranges::find_if(parts, [](Actor part) { return part.has<XrHead>(); });
    if (head == parts.end()) {
        head = std::ranges::find_if(parts, [](Actor part) {
            return shows_the_view(part) && (part.has<Replicated>() || !part.has("FollowCamera"));
        });
    }
    return head == parts.end() ? Actor{} : *head;
}

/// A save may hold the players of peers that are not here, and things in their hands.
void Players::follow_load() {
    std::vector<Actor> absent;
    for (auto& [id, entry] : replicas_.entries()) {
        const std::uint32_t owner = entry.self->owner();
        if (entry.self->restored() && !ReplicaTable::is_of_player(*entry.self)) {
            replicas_.set_owner(entry, 0);
        } else if (entry.self->restored() && owner != 0 && !all.contains(owner)) {
            absent.push_back(entry.actor);
        }
    }
    for (const Actor actor : absent) {
        actor.destroy();
    }
    all[0] = search(0);
    if (net_.host_plays && net_.player && !all[0]) {
        note_joined(0, spawn(0), false);
    }
}

Actor Players::spawn(std::uint32_t owner) {
    if (!net_.player) {
        return {};
    }
    try {
        SpawnOptions options{.name = fmt::format("player_{}", owner)};
        if (!net_.starts.empty()) {
            const std::string& path = net_.starts[owner % net_.starts.size()];
            const Actor start = find_below(net_.world(), {}, path);
            if (!start) {
                throw Error{
                    fmt::format(R"(there is no actor at "{}", which is in net.starts)", path)};
            }
            const Pose pose = world_pose_of(net_.world(), start);
            options.position = pose.position;
            options.rotation = pose.rotation;
        }
        return net_.world().spawn(net_.player, options, [owner](Actor top) {
            if (!top.has<Replicated>()) {
                throw Error{"its top actor needs the behaviour Replicated"};
            }
            ReplicaTable::give_to_peer(top, owner);
        });
    } catch (const Error& error) {
        net_.world().log(Severity::error, fmt::format(R"(the prefab "{}" cannot be net.player: {})",
                                                      net_.player.name(), error.what()));
        return {};
    }
}

Actor Players::search(std::uint32_t owner) {
    for (const auto& [id, entry] : replicas_.entries()) {
        if (entry.actor && ReplicaTable::is_of_player(*entry.self) &&
            entry.self->owner() == owner) {
            return entry.actor;
        }
    }
    return {};
}

bool Players::include(Actor target) const {
    for (Actor above = target; above; above = above.parent()) {
        if (std::ranges::any_of(all, [above](const auto& each) { return each.second == above; })) {
            return true;
        }
    }
    return target != Actor{} && !ext::exists(target);
}

void Players::note_joined(std::uint32_t peer, Actor player, bool spectates) {
    all[peer] = player;
    if (spectates) {
        spectators_.insert(peer);
        net_.world().broadcast(SpectatorJoined{peer});
    } else {
        spectators_.erase(peer);
        net_.world().broadcast(PeerJoined{peer, player});
    }
}

void Players::note_left(std::uint32_t peer, const std::string& reason) {
    all.erase(peer);
    if (spectators_.erase(peer) > 0) {
        net_.world().broadcast(SpectatorLeft{peer});
    } else {
        net_.world().broadcast(PeerLeft{peer, reason});
    }
}

}  // namespace troupe::net
