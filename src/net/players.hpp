#pragma once

#include "replica_table.hpp"

namespace troupe::net {

[[nodiscard]] Pose world_pose_of(World& world, Actor actor);
/// Whether the actor has a camera that can be a peer's view.
[[nodiscard]] bool shows_the_view(Actor actor);
/// The part of a player that sees and speaks: its `XrHead`, or else a camera that it carries. Null
/// if it has neither.
[[nodiscard]] Actor head_of(Actor player);

/// The peers and their players.
class Players {
public:
    Players(Net& net, ReplicaTable& replicas) : net_{net}, replicas_{replicas} {}

    /// Gives a world that is no client its own player, after a scene or a save has been loaded.
    void follow_load();
    /// Logs an error and returns null if the prefab cannot be a player.
    Actor spawn(std::uint32_t owner);
    /// Searches the actors, so it finds a player that a save has restored. May be null.
    [[nodiscard]] Actor search(std::uint32_t owner);
    /// Whether a region's target is part of a player, or may have been.
    [[nodiscard]] bool include(Actor target) const;

    /// Each adds or removes a peer, and broadcasts that.
    void note_joined(std::uint32_t peer, Actor player, bool spectates);
    void note_left(std::uint32_t peer, const std::string& reason);

    /// Every peer that is known here, with its player, which may be null.
    std::map<std::uint32_t, Actor> all;

private:
    Net& net_;
    ReplicaTable& replicas_;
    std::set<std::uint32_t> spectators_;
};

}  // namespace troupe::net
