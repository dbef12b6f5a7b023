#pragma once

#include <troupe/ext/assert.hpp>

// A lane owns whole trees of actors, with its own storage, queue, ids and random stream. Nothing
// in it is shared, so one thread at a time can run it without locks.

#include "actors/composer.hpp"
#include "actors/dormancy.hpp"
#include "actors/lifecycle.hpp"
#include "actors/names.hpp"
#include "actors/pool.hpp"
#include "actors/tag_index.hpp"
#include "core/profile.hpp"
#include "lanes/lane_snapshot.hpp"
#include "lanes/outbox.hpp"
#include "lanes/parallel_work.hpp"
#include "messaging/deliverer.hpp"
#include "messaging/message_queue.hpp"
#include "messaging/router.hpp"
#include "messaging/tickets.hpp"

#include <exception>
#include <functional>
#include <string>
#include <vector>

namespace troupe::core {

/// All of a world's lanes have the same mode.
enum class Mode : std::uint8_t {
    single,    ///< The world has one lane.
    serial,    ///< The world has several lanes, and one thread may touch them all.
    parallel,  ///< Lanes run in parallel, each touching only itself and the others' snapshots.
};

/// The lane whose job this thread is doing, while its world is `Mode::parallel`.
[[TROUPE_FAST_THREAD_LOCAL]] extern thread_local constinit Lane* running_lane;

/// The state that the `Exchange` keeps for each lane.
struct RoundState {
    /// The tasks that wait for the next exchange.
    std::vector<std::function<void()>> deferred;
    /// An exception that escaped from the lane's last job, other than one that a callback threw.
    std::exception_ptr escaped;
    /// The lane's number among the jobs that are running.
    std::uint32_t job = 0;
    /// The lane may have changed since its snapshot was taken.
    bool stale = true;
};

class Lane {
public:
    Lane(Engine& engine, std::uint32_t number, std::string name);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    ~Lane();

    // Every lane may read these.
    [[nodiscard]] Engine& engine() const { return engine_; }
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    /// The anchor of the lane's actor and ticket handles. Loading a save replaces it.
    [[nodiscard]] Anchor* anchor() const { return anchor_; }
    /// The anchor of subsystems' actors, and of whatever else must outlast the loading of a save.
    [[nodiscard]] Anchor& home() const { return *home_; }
    /// The member that points to the anchor of that type's actors.
    [[nodiscard]] Anchor* const* anchor_for(const Type& type) const {
        return type.description->subsystem ? &home_ : &anchor_;
    }
    [[nodiscard]] LaneSnapshot& snapshot() { return snapshot_; }

    // A caller may use these only if the lane is not `hidden` from it.
    [[nodiscard]] ActorStore& actors() { return actors_; }
    [[nodiscard]] Names& names() { return names_; }
    [[nodiscard]] TagIndex& tags() { return tags_; }
    [[nodiscard]] Links& links() { return links_; }
    [[nodiscard]] Tickets& tickets() { return tickets_; }
    [[nodiscard]] MessageQueue& queue() { return queue_; }
    [[nodiscard]] Outbox& outbox() { return outbox_; }
    [[nodiscard]] Callbacks& callbacks() { return callbacks_; }
    [[nodiscard]] Composer& composer() { return composer_; }
    [[nodiscard]] Lifecycle& lifecycle() { return lifecycle_; }
    [[nodiscard]] Dormancy& dormancy() { return dormancy_; }
    [[nodiscard]] Router& router() { return router_; }
    [[nodiscard]] Deliverer& deliverer() { return deliverer_; }
    [[nodiscard]] ParallelWork& parallel_work() { return parallel_work_; }
    [[nodiscard]] Random& random() { return random_; }
    [[nodiscard]] RoundState& round() { return round_; }
    [[nodiscard]] Pool& pool(const Type& type) { return pools_[type.index]; }
    [[nodiscard]] Pool& pool_at(std::uint16_t type_index) { return pools_[type_index]; }
    /// Null unless the world is profiled.
    [[nodiscard]] ProfileTrack* track() { return track_.get(); }

    /// A key of 0 gives null.
    [[nodiscard]] Actor actor(Key key) const {
        return key == 0 ? Actor{} : Access::handle<Actor>(is_subsystem(key) ? home_ : anchor_, key);
    }
    [[nodiscard]] Actor actor_in(std::uint32_t slot) const { return actor(actors_.key(slot)); }
    [[nodiscard]] Ticket ticket(Key key) const { return Access::handle<Ticket>(anchor_, key); }
    [[nodiscard]] Address address(Key key) const { return {key, key == 0 ? 0 : number_}; }
    /// The living children of an actor, or the roots for `no_slot`.
    [[nodiscard]] std::vector<Actor> children(std::uint32_t parent);
    /// A null actor gives `no_slot`. Throws `Error` if the actor cannot be a parent in this lane.
    [[nodiscard]] std::uint32_t parent_slot(Actor parent) {
        const Key key = Access::key(parent);
        if (Access::anchor(parent) != anchor_ || hidden() || actors_.find_alive(key) == nullptr ||
            dormancy_.unloading()) {
            return key == 0 ? no_slot : check_parent(parent);
        }
        return slot_of(key);
    }
    /// Throws `Error` if an actor cannot have that many ancestors.
    void check_depth(std::uint32_t depth) const {
        if (depth >= most_depth_) [[unlikely]] {
            refuse_depth();
        }
    }

    /// Whether the caller may read only the lane's snapshot.
    [[nodiscard]] bool hidden() const { return mode_ == Mode::parallel && running_lane != this; }
    /// Whether the caller acts for another lane. The rules for crossing lanes then apply even if
    /// this lane is not hidden, so that a mistake shows on any number of threads.
    [[nodiscard]] bool foreign() const { return mode_ != Mode::single && acts_for_another(); }
    /// A lane that the caller may touch: this lane or, if it is hidden, the caller's own.
    [[nodiscard]] Lane& here() { return mode_ == Mode::parallel ? *running_lane : *this; }

    /// Queues an entry for this lane, from any lane. Returns the entry in which to construct the
    /// message, or null if the message is dropped.
    Envelope* enqueue(EntryKind kind, Key target, Address sender,
                      const meta::MessageDescription& type) {
        return here().router_.enqueue(*this, kind, target, sender, type);
    }
    void enqueue(EntryKind kind, Key target, Address sender, const meta::MessageDescription& type,
                 const void* message);
    void enqueue(EntryKind kind, Key target);
    /// Visits the entries that wait for a region, and then the queue.
    void each_undelivered(const std::function<void(const Entry&)>& visit) const {
        dormancy_.each_waiting(visit);
        queue_.each(visit);
    }

    void set_mode(Mode mode);
    void set_profiled(bool profiled);
    void seed(std::uint64_t world_seed);
    /// Lets the behaviours made since the last step update. Call it at the start of a step.
    void admit_new_behaviours();
    /// Makes a pool for each type of the catalog that has none.
    void add_pools();
    /// Makes every handle permanently dead, except handles on subsystems.
    void renew_handles();
    void cut_handles();
    /// Opens or closes the inline paths of `send` and `get`. Call this whenever one of their
    /// conditions changes.
    void check_mailbox();
    /// Gives those paths to the calling thread, or to none.
    void own_on_this_thread(bool owned);

private:
    [[nodiscard]] bool acts_for_another() const;

    [[nodiscard]] std::uint32_t check_parent(Actor parent);
    [[noreturn]] void refuse_depth() const;

    // Every lane reads these, so they are kept off the cache lines that this lane writes.
    Engine& engine_;
    const std::uint32_t number_;
    const std::uint32_t most_depth_;
    Mode mode_ = Mode::single;
    Anchor* const home_;
    Anchor* anchor_;
    const std::string name_;
    LaneSnapshot snapshot_{*this};

    alignas(64) ActorStore actors_;
    Names names_{*this};
    TagIndex tags_{actors_};
    Links links_{actors_};
    Tickets tickets_{*this};
    MessageQueue queue_;
    std::vector<Pool> pools_;
    Callbacks callbacks_{*this};
    Composer composer_{*this};
    Lifecycle lifecycle_{*this, callbacks_};
    Dormancy dormancy_{*this};
    Router router_{*this};
    Deliverer deliverer_{*this};
    ParallelWork parallel_work_{*this};
    Random random_;
    std::unique_ptr<ProfileTrack> track_;
    Outbox outbox_;
    RoundState round_;
};

/// Null for a null handle, or when its world is gone.
inline Lane* lane_of(const auto& handle) {
    const Anchor* anchor = Access::anchor(handle);
    return anchor == nullptr ? nullptr : anchor->lane;
}

/// Throws the error for something that cannot be done to another lane's actor.
[[noreturn]] void refuse_across_lanes(Actor actor, std::string_view action,
                                      std::string_view advice);

}  // namespace troupe::core
