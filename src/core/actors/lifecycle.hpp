#pragma once

// Starts, updates, stops and frees a lane's behaviours. When a callback spawns, removes or
// destroys, the change takes effect at once, but behaviours start and stop only after the outermost
// callback has returned. That catching up is called settling.

#include "actors/actor_store.hpp"
#include "actors/callbacks.hpp"

#include <string_view>
#include <vector>

namespace troupe::core {

/// Updates behaviours until one throws or unsettles `progress`, and returns the rest.
meta::Segment update_some(Lane& lane, const Type& type, meta::Segment behaviours, float dt,
                          meta::Progress& progress);

class Lifecycle {
public:
    Lifecycle(Lane& lane, Callbacks& callbacks) : lane_{lane}, callbacks_{callbacks} {}

    void update(const Type& type, float dt);

    void settle() {
        if (callbacks_.activity().progress.unsettled && callbacks_.activity().depth == 0)
            [[unlikely]] {
            settle_now();
        }
    }

    [[nodiscard]] bool has_work() const {
        return !removed_.empty() || !destroyed_.empty() || !unstarted_.empty() ||
               !dormancy_changes_.empty();
    }

    /// These queue new actors, or one that has new behaviours. The behaviours start at the
    /// next settling.
    template <std::size_t N>
    void queue_new(Key first_serial, std::span<const std::uint32_t, N> slots) {
        for (const std::uint32_t slot : slots) {
            unstarted_.push_back(first_serial++ << slot_bits | slot);
        }
        living_ += slots.size();
        callbacks_.interrupt();
    }
    void queue_start(Key actor) {
        if (unstarted_.size() == next_unstarted_ || unstarted_.back() != actor) {
            unstarted_.push_back(actor);
        }
        callbacks_.interrupt();
    }
    /// Queues a behaviour that has left its actor. It is stopped and freed at the next settling.
    void queue_removal(Behaviour& behaviour);
    /// The next settling tells the hooks that the actor has fallen dormant or woken.
    void queue_dormancy(Key actor, bool dormant);
    /// Does not settle.
    void destroy(Key actor);
    /// For a living actor in a world of one lane.
    void destroy_and_settle(Key actor);
    /// Frees a subtree that has not started, at once, with no callback and no `Destroyed`.
    void discard(Key actor);

    void start(Behaviour& behaviour);
    void stop(Behaviour& behaviour);
    /// The stages of removing one actor's behaviours, whether the actor dies or is put away.
    void withdraw(std::uint32_t slot, Life next);
    void stop_all(std::uint32_t slot);
    void strip(std::uint32_t slot);
    /// Makes an away actor alive again.
    void revive(std::uint32_t slot);
    /// Nothing starts in a world that is being emptied.
    void allow_starts(bool allowed) { starts_ = allowed; }

    [[nodiscard]] std::uint64_t living() const { return living_; }
    /// How often there has been something to settle.
    [[nodiscard]] std::uint64_t settlings() const { return settlings_; }

private:
    void mark_dead(std::uint32_t top);
    void mark_one_dead(std::uint32_t slot);
    void free_actor(std::uint32_t slot, bool announce);
    /// Whether starting that actor would continue an endless chain of spawns.
    bool is_runaway_spawn(Key actor);
    void reap(Key top);
    void free_removed(Behaviour*& removed);

    void start_next();
    void settle_now();
    void settle_own();

    Lane& lane_;
    Callbacks& callbacks_;
    bool starts_ = true;
    std::uint64_t living_ = 0;
    std::uint64_t settlings_ = 0;

    /// The actors that one settling starts, each generation spawned by the one before.
    struct SpawnChain {
        std::uint32_t generation = 0;
        /// The serial number at which the current generation ends, and the one at which the chain
        /// is cut.
        Key end = 0;
        Key ceiling = 0;
        std::uint64_t limit = 0;
        bool cut = false;
    };
    SpawnChain chain_;

    std::vector<Key> unstarted_;
    std::size_t next_unstarted_ = 0;
    std::vector<Key> destroyed_;
    /// Null for a behaviour that has been freed.
    std::vector<Behaviour*> removed_;
    std::vector<std::pair<Key, bool>> dormancy_changes_;
    /// Scratch space that keeps its memory.
    std::vector<std::uint32_t> reaped_;
};

}  // namespace troupe::core
