#pragma once

#include "poses.hpp"
#include "references.hpp"
#include "shadow.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/replicated.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/net/net.hpp>
#include <troupe/xr/controls.hpp>

#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

namespace troupe::net {

/// A replicated actor. None of this is saved.
struct Entry {
    Actor actor{};
    Replicated* self = nullptr;
    std::uint32_t id = 0;

    /// Null for an actor with no pose.
    [[nodiscard]] Hierarchy* place() const { return actor.get<Hierarchy>(); }
    [[nodiscard]] Pose pose() const;

    // Interpolation of the received poses.
    Pose from{};
    Pose to{};
    float steps_elapsed = 0;
    float steps_total = 1;
    /// The sender's step for `to`. An older pose is dropped.
    std::optional<std::uint64_t> stamp{};

    // The state that has been sent.
    PoseTracker watch{};
    bool announced = false;
    Actor parent{};
    Shadow shadow{};
    /// Has the bit of each peer that holds the actor's current state.
    std::uint64_t awake_for = 0;
    /// The metres that the actor has moved beyond what the speed limit has paid for, and when.
    float excess = 0;
    std::uint64_t moved_in = 0;

    // On a client.
    /// The number of grabs of this actor that still await the host's verdict.
    std::uint32_t claims = 0;
    /// This client has hidden the actor, since it has no current state for it.
    bool is_asleep = false;
    /// The next `wake` repeats what may have happened long ago.
    bool is_behind = false;
    /// The behaviours that the host last listed, each with its `enabled`.
    std::optional<std::map<std::string, bool>> hosts_behaviours{};
};

/// What a host keeps for an actor that a client moves.
struct Loan {
    /// The position that the network last gave the actor. Any other is the host's own doing.
    glm::vec3 placed{0};
    /// Stands for the behaviours that the actor had when authority was last applied.
    const void* types = nullptr;
    /// The corrections that the client has yet to acknowledge. Its poses are ignored until then.
    std::uint32_t corrections = 0;
    /// The client's hands that hold the actor, the oldest first.
    std::vector<Hand> hands{};
    /// As `placed`, for the values of its mechanisms. Empty if they have refused a pose.
    std::optional<glm::vec2> values{};
};

/// Some fields of an actor as it dies, for the behaviours that clients run too.
using LastFields = std::vector<std::pair<Property, Value>>;

/// An announced actor that has died, or whose region has unloaded it.
struct Gone {
    std::uint32_t id = 0;
    std::uint64_t awake_for = 0;
    LastFields last_fields;
};

/// A replicated actor that its region has unloaded.
struct Away {
    Actor actor;
    /// The region that made the actor, if one did.
    Actor region;
};

/// The replicated actors by id, and the operations on them that every role shares. It is used only
/// while no lane runs.
class ReplicaTable {
public:
    explicit ReplicaTable(Net& net) : net_{net}, scene_ids_{net.world()} {}

    /// Records on a new prefab instance how a client could recreate it. Lanes call this in
    /// parallel.
    void note_instance(Actor top, const Prefab& prefab);

    /// The same for an actor that is starting, if a scene or a region has made it.
    void note_origin(Replicated& self);
    [[nodiscard]] SceneIds& scene_ids() { return scene_ids_; }

    /// With an id of 0, the actor is only added to `unassigned`.
    void enrol(Replicated& self, std::uint32_t id);
    void remove(const Away& leaving, const Replicated* self, std::uint32_t id,
                LastFields last_fields);
    /// Called as each step begins. Until then, an actor that has died still counts as replicated.
    void forget_departed();
    /// Moves every actor to `unassigned`, so that a host can assign the ids.
    void forget_ids();

    /// These three may be called on any lane.
    [[nodiscard]] bool is_replicated(Actor actor) const {
        return living_.contains(actor) || departed_.contains(actor);
    }
    /// Whether this peer owns the actor, or has claimed it.
    [[nodiscard]] bool moves_here(Actor actor) const;
    /// On a client, whether the actor is part of a replicated actor that was spawned locally and
    /// not at the host's request.
    [[nodiscard]] bool is_unwanted(Actor actor) const;

    /// Null for an unknown id or a dead actor.
    [[nodiscard]] Entry* find(std::uint32_t id);
    [[nodiscard]] Entry* find(Actor actor);
    [[nodiscard]] std::map<std::uint32_t, Entry>& entries() { return entries_; }
    /// On a client, the actors that the host has not given an id. Some may since have been given an
    /// id, or have died.
    [[nodiscard]] std::vector<Actor>& unassigned() { return unassigned_; }
    /// The host consumes the list.
    [[nodiscard]] std::vector<Gone>& gone() { return gone_; }
    /// By id. Some may since have died.
    [[nodiscard]] std::map<std::uint32_t, Away>& away() { return away_; }
    /// On a client, the ids of the actors whose state is stale, such as those that have come back
    /// from `away`. The client consumes the list.
    [[nodiscard]] std::vector<std::uint32_t>& stale() { return stale_; }
    /// On a host, by id.
    [[nodiscard]] std::map<std::uint32_t, Loan>& loans() { return loans_; }

    [[nodiscard]] static std::uint32_t id_of(const Replicated& self) { return self.id_; }
    [[nodiscard]] static bool is_of_player(const Replicated& self) { return self.of_player_; }
    [[nodiscard]] static bool forwards(const Replicated& self) { return !self.forwarding_.empty(); }
    struct Origin {
        const std::string& prefab;
        Actor top;
        const std::string& path;
        bool of_region;
    };
    [[nodiscard]] static Origin origin_of(const Replicated& self) {
        return {self.prefab_, self.top_, self.origin_, self.of_region_};
    }
    [[nodiscard]] static bool& relabelled(Replicated& self) { return self.relabelled_; }
    /// The indices of the actor's own behaviours that are disabled only because another peer runs
    /// them.
    [[nodiscard]] static std::vector<std::size_t> muted_in(const Replicated& self);
    /// The same for one behaviour, of the actor or of a descendant that is not replicated.
    [[nodiscard]] static bool is_muted(const Replicated& self, const Behaviour& behaviour);
    /// Sets `enabled` on one of the actor's own behaviours. `apply_authority` must follow.
    static void set_enabled(Replicated& self, Behaviour& behaviour, bool enabled);
    /// Makes the peer the permanent owner of `player` and the replicated actors below it. Call this
    /// before the player starts.
    static void give_to_peer(Actor player, std::uint32_t peer);

    void set_owner(Entry& entry, std::uint32_t owner);
    /// Enables and disables the behaviours of the actor and its descendants, according to this
    /// peer's role and the actor's owner.
    void apply_authority(Replicated& self);
    void apply_authority_to_all();

    /// Interpolates to `pose` over the steps between the sender's last two poses.
    void move_towards(Entry& entry, const Pose& pose, std::uint64_t stamp);
    void put(Entry& entry, const Pose& pose, std::uint64_t stamp);
    /// Where the actor is, or where it is being interpolated to.
    [[nodiscard]] Pose destination_of(const Entry& entry) const;
    void stop_moving(Entry& entry);
    void move_all();

    /// The number of steps from one update to the next.
    [[nodiscard]] std::uint64_t interval() const;

private:
    void set_pose(Entry& entry, const Pose& pose);
    void note_loan(const Entry& entry);

    Net& net_;
    SceneIds scene_ids_;
    /// This step's instances that had no `Replicated`. Their spawners may yet add it.
    std::mutex instances_mutex_;
    std::unordered_map<Actor, Prefab> plain_instances_;
    std::map<std::uint32_t, Entry> entries_;
    std::map<Actor, const Replicated*> living_;
    std::set<Actor> departed_;
    /// Lets `is_unwanted` answer for the actors in `departed_`.
    std::set<Actor> unwanted_;
    std::vector<Actor> unassigned_;
    std::vector<Gone> gone_;
    std::map<std::uint32_t, Away> away_;
    std::vector<std::uint32_t> stale_;
    std::map<std::uint32_t, Loan> loans_;
    std::set<std::uint32_t> moving_;
};

}  // namespace troupe::net
