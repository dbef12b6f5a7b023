#pragma once

// A lane owns whole trees of actors, with its own storage, queue, ids and random stream. Nothing
// in it is shared, so one thread at a time can run it without locks.

#include "core/directory.hpp"
#include "core/dormancy.hpp"
#include "core/lifecycle.hpp"
#include "core/message_queue.hpp"
#include "core/names.hpp"
#include "core/outbox.hpp"
#include "core/pool.hpp"
#include "core/profile.hpp"
#include "core/router.hpp"
#include "core/tag_index.hpp"
#include "core/tickets.hpp"

#include <exception>
#include <functional>
#include <string>
#include <vector>

namespace troupe::detail {

/// It is the same for all of a world's lanes.
enum class Mode : std::uint8_t {
    single,  ///< The world has one lane.
    serial,  ///< It has several, and one thread has them all.
    apart,   ///< They run side by side, each touching only itself and the others' directories.
};

/// The lane whose job this thread is doing, while its world is `Mode::apart`.
[[gnu::tls_model("initial-exec")]] extern thread_local constinit Lane* running_lane;

class Lane {
public:
    Lane(Engine& owner, std::uint32_t index, std::string label);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    ~Lane();

    /// Null for 0.
    [[nodiscard]] Actor actor(Key key) const {
        return key == 0 ? Actor{} : Access::handle<Actor>(is_subsystem(key) ? &home : anchor, key);
    }
    [[nodiscard]] Address address(Key key) const { return {key, key == 0 ? 0 : number}; }
    [[nodiscard]] Pool& pool(const Type& type) { return pools[type.index]; }
    /// The living children; of `no_slot`, the roots.
    [[nodiscard]] std::vector<Actor> children(std::uint32_t parent);
    /// `no_slot` for null. Throws `Error` if it cannot be a parent in this lane.
    [[nodiscard]] std::uint32_t parent_slot(Actor parent);

    /// Whether the caller must keep to its directory.
    [[nodiscard]] bool hidden() const { return mode == Mode::apart && running_lane != this; }
    /// Whether the caller acts for another lane. The rules then hold even where it is not hidden,
    /// so that a mistake shows whenever it is made.
    [[nodiscard]] bool foreign() const { return mode != Mode::single && acts_for_another(); }
    /// A lane that the caller may touch: this one, unless it is hidden.
    [[nodiscard]] Lane& here() { return mode == Mode::apart ? *running_lane : *this; }

    /// Queues for this lane, from any. Gives the entry to construct the message in, or null.
    Envelope* enqueue(Errand errand, Key target, Address sender,
                      const meta::MessageDescription& type) {
        return here().router.enqueue(*this, errand, target, sender, type);
    }
    void enqueue(Errand errand, Key target, Address sender, const meta::MessageDescription& type,
                 const void* message);
    void enqueue(Errand errand, Key target);
    /// Visits what has yet to arrive: the messages that wait for a region, and then the queue.
    void each_undelivered(const std::function<void(Envelope&)>& visit) const {
        dormancy.each_waiting(visit);
        queue.each(visit);
    }

    void seed(std::uint64_t world_seed);
    /// Makes every handle dead for good, apart from those on subsystems.
    void renew_handles();
    void cut_handles();
    /// Opens or closes the quick way of sending, after a change in what that depends on.
    void check_mailbox();

    // Every lane reads these, so they are kept off the cache lines that this one writes.
    Engine& engine;
    const std::uint32_t number;
    Mode mode = Mode::single;
    /// For subsystems' actors, and for whatever must outlast the loading of a save.
    Anchor& home;
    Anchor* anchor;
    const std::string name;
    Directory directory{*this};

    alignas(64) ActorStore actors;
    Names names{*this};
    TagIndex tags{actors};
    Links links{actors};
    Tickets tickets{*this};
    MessageQueue queue;
    std::vector<Pool> pools;
    Lifecycle lifecycle{*this};
    Dormancy dormancy{*this};
    Router router{*this};
    Random random;
    /// The newest serial numbers of what `Quiet` has taken back, which no other will ever have.
    Key last_stray_actor = first_stray_serial;
    Key last_stray_ticket = first_stray_serial;
    /// Null unless the world is profiled.
    std::unique_ptr<Track> track;
    /// What was last spawned from types, since the next is often the same.
    std::vector<const meta::BehaviourDescription*> last_spawned;
    const Recipe* last_recipe = nullptr;

    /// For the next exchange.
    Outbox outbox;
    std::vector<std::function<void()>> deferred;
    /// What its last job let out, which no callback did.
    std::exception_ptr escaped;
    /// Its number among the jobs that are running.
    std::uint32_t job = 0;
    /// It may have changed since it was published.
    bool stale = true;

private:
    [[nodiscard]] bool acts_for_another() const;
};

/// Null for a null handle, or when its world is gone.
inline Lane* lane_of(const auto& handle) {
    const Anchor* anchor = Access::anchor(handle);
    return anchor == nullptr ? nullptr : anchor->lane;
}

/// Throws the error for something that cannot be done to another lane's actor.
[[noreturn]] void refuse_across_lanes(Actor actor, std::string_view deed, std::string_view advice);

}  // namespace troupe::detail
