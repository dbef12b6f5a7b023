#pragma once

#include "session.hpp"

#include <atomic>

namespace troupe::net {

/// Finds or makes a client's copy of each actor that the host announces, and removes the copies
/// that the host does not have.
///
/// A region loads on each peer in its own time. So the announcement of a region's actor waits for
/// the client's copy, and the copy stays hidden until the host has sent its state.
class Roster {
public:
    explicit Roster(Session& session);

    /// A snapshot follows, which may repeat actors that this client has.
    void begin_snapshot();
    /// Throws `Error` or `MalformedBytes`.
    void announce(std::uint32_t id, const Announcement& announcement);
    void note_region(std::string reference, bool is_loaded_on_host);
    /// Call this for each parent that the host gives an actor. `entry` may be null.
    void note_parent(std::uint32_t id, const Entry* entry, std::optional<Actor> parent);
    /// Returns the actor that has the id, even if it is away, and forgets the id.
    Actor forget(std::uint32_t id);
    /// The actor's state refers to something that is not here, and may come with a region.
    void note_incomplete(std::uint32_t id) { incomplete_.insert(id); }

    /// Call this between updates, once the snapshot is complete. Returns the ids of the actors
    /// whose whole state the host should send again.
    [[nodiscard]] std::vector<std::uint32_t> tidy();

    /// Whether the region must load, since the host has moved one of its actors out of it.
    [[nodiscard]] bool needs(Actor region) const;

    static void hide(Entry& entry);

private:
    [[nodiscard]] Actor find_authored(const std::string& path);
    [[nodiscard]] Actor make(const Announcement& announcement) const;
    [[nodiscard]] Prefab find_prefab(const std::string& key) const;
    void assign(std::uint32_t id, Actor actor);
    void assign_late(std::uint32_t id, Actor actor);
    /// Returns whether the actor should go on waiting for an id.
    bool settle(Replicated& self);
    void make_missing();

    Session& session_;
    ReplicaTable& replicas_;
    /// The scene's actors that have no id, by their paths in the scene.
    std::optional<std::map<std::string, Actor>> authored_;
    /// The ids from before this snapshot, which it has not repeated so far.
    std::set<std::uint32_t> unconfirmed_;

    /// The announcements that wait for a region, and their ids by their `top` and `source`.
    std::map<std::uint32_t, Announcement> waiting_;
    std::map<std::pair<std::string, std::string>, std::uint32_t> waiting_ids_;
    std::set<std::string> loaded_on_host_;
    /// The region that each actor has been moved out of, until this client's copy has followed.
    std::map<std::uint32_t, Actor> strays_;
    std::set<std::uint32_t> incomplete_;
    /// A region has woken, or an announcement has begun to wait.
    std::atomic<bool> is_stirred_ = false;
    ext::Connection on_dormancy_;
};

}  // namespace troupe::net
