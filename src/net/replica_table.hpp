#pragma once

#include "poses.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/replicated.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/net/net.hpp>

#include <map>
#include <set>

namespace troupe::net {

/// A child's name. One that a world made up differs from peer to peer, so in its place this gives
/// "#" and the child's place among its siblings.
[[nodiscard]] std::string step_to(Actor child);

/// A replicated actor. None of this is saved.
struct Entry {
    Actor actor{};
    Replicated* self = nullptr;
    std::uint32_t id = 0;

    /// Null for an actor with no pose.
    [[nodiscard]] Hierarchy* place() const { return actor.get<Hierarchy>(); }
    [[nodiscard]] Pose pose() const;

    // What has arrived.
    Pose from{};
    Pose to{};
    float steps_gone = 0;
    float steps_in_all = 1;
    /// The sender's step for `to`. An older pose is dropped.
    std::optional<std::uint64_t> stamp{};
    /// On a client: it has grabbed it, and has not heard the host's verdict.
    std::uint32_t claims = 0;

    // What has been sent.
    PoseWatch watch{};
    bool announced = false;
    Actor parent{};
    std::vector<std::string> fields{};
    /// A bit for each peer's seat that has its state.
    std::uint64_t awake_for = 0;
};

/// The replicated actors by id, and what every role does to them. It is used while no lane runs.
class ReplicaTable {
public:
    explicit ReplicaTable(Net& net) : net_{net} {}

    /// Notes on a new instance of a prefab how a client could make it. Lanes call it side by side.
    static void note_instance(Actor top, const std::string& prefab);

    /// With an id of 0 it only joins the strays.
    void enrol(Replicated& self, std::uint32_t id);
    void remove(Actor actor, const Replicated* self, std::uint32_t id);
    /// As each step begins. Until then an actor that has died counts as replicated.
    void forget_departed();
    /// Makes strays of them all, for a host to name.
    void forget_ids();

    /// These three may be called on any lane.
    [[nodiscard]] bool is_replicated(Actor actor) const {
        return living_.contains(actor) || departed_.contains(actor);
    }
    /// This peer owns it, or has claimed it.
    [[nodiscard]] bool moves_here(Actor actor) const;
    /// On a client: it is part of a replicated actor that was spawned here, and not for the host.
    [[nodiscard]] bool is_unwanted(Actor actor) const;

    /// Null for an unknown id or a dead actor.
    [[nodiscard]] Entry* find(std::uint32_t id);
    [[nodiscard]] Entry* find(Actor actor);
    [[nodiscard]] std::map<std::uint32_t, Entry>& entries() { return entries_; }
    /// On a client, those that the host has not named. Some may have been named since, or be dead.
    [[nodiscard]] std::vector<Actor>& strays() { return strays_; }
    /// The ids that were announced and are gone, for the host to take.
    [[nodiscard]] std::vector<std::uint32_t>& gone() { return gone_; }

    [[nodiscard]] static std::uint32_t id_of(const Replicated& self) { return self.id_; }
    [[nodiscard]] static bool is_of_player(const Replicated& self) { return self.of_player_; }
    [[nodiscard]] static bool forwards(const Replicated& self) { return !self.forwarding_.empty(); }
    struct Origin {
        const std::string& prefab;
        Actor top;
        const std::string& path;
    };
    [[nodiscard]] static Origin origin_of(const Replicated& self) {
        return {self.prefab_, self.top_, self.origin_};
    }
    /// Before it starts: it and the replicated actors in it are that peer's for good.
    static void give_to_peer(Actor player, std::uint32_t peer);

    void set_owner(Entry& entry, std::uint32_t owner);
    /// Enables and disables its behaviours, and those below it, for this role and its owner.
    void apply_authority(Replicated& self);
    void apply_authority_to_all();

    /// It gets there over the steps between the sender's last two poses.
    void move_towards(Entry& entry, const Pose& pose, std::uint64_t stamp);
    void put(Entry& entry, const Pose& pose, std::uint64_t stamp);
    void stop_moving(Entry& entry);
    void move_all();

    /// The steps from one update to the next.
    [[nodiscard]] std::uint64_t interval() const;

private:
    Net& net_;
    std::map<std::uint32_t, Entry> entries_;
    std::map<Actor, const Replicated*> living_;
    std::set<Actor> departed_;
    /// It answers `is_unwanted` for the departed.
    std::set<Actor> unwanted_;
    std::vector<Actor> strays_;
    std::vector<std::uint32_t> gone_;
    std::set<std::uint32_t> moving_;
};

}  // namespace troupe::net
