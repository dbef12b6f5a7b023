#pragma once

// Runs a world's lanes side by side, and passes on what they have for one another.
//
// A round publishes each lane, runs those that have work, and then, in lane order, hands over
// their messages and does what they deferred. So no result depends on which thread ran what.

#include "lanes/lane.hpp"
#include "lanes/worker_pool.hpp"

#include <functional>
#include <span>
#include <vector>

namespace troupe::core {

class Exchange {
public:
    using Job = std::function<void(Lane&)>;

    Exchange(Engine& engine, unsigned threads);

    void begin_phase();
    /// One round that updates those types, none of which is a started subsystem.
    void update(std::span<const Type* const> types, float dt, bool then_drain);
    /// Rounds of deliveries, until every lane is quiet.
    void drain();
    /// For work that runs no callback and reads no other lane.
    void each(const Job& job);

    /// Whether `Subsystem::write` must wait for the end of the round.
    [[nodiscard]] bool buffering() const;
    /// Code outside the lanes has run, and may have changed any of them.
    void outdate();
    void set_mode(Mode mode);
    /// See `ExclusiveLock`.
    void wait_exclusive(Lane& lane) { workers_.wait_exclusive(lane.round().job); }
    /// The lane in whose part of a round the caller is, `ExclusiveLock` or not. Null outside a
    /// round.
    [[nodiscard]] Lane* turn() const;

    /// The lane that has stopped the others in a round.
    Lane* lock_holder = nullptr;

private:
    void run_chosen(const Job& job);
    void publish();
    void run_deferred();

    Engine& engine_;
    unsigned threads_;
    std::vector<Lane*> chosen_;
    std::vector<std::function<void()>> tasks_;
    std::uint64_t rounds_ = 0;
    /// A world of one lane is running it.
    bool in_round_ = false;
    WorkerPool workers_;
};

}  // namespace troupe::core
