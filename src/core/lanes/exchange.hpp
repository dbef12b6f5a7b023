#pragma once

// Runs a world's lanes in parallel, and passes messages and deferred work between them.
//
// A round publishes each lane and runs the lanes that have work. It then hands over their messages
// and runs their deferred tasks, in lane order. No result therefore depends on which thread ran
// which lane.

#include "core/worker_pool.hpp"
#include "lanes/lane.hpp"

#include <functional>
#include <span>
#include <vector>

namespace troupe::core {

class Exchange {
public:
    using Job = std::function<void(Lane&)>;

    Exchange(Engine& engine, unsigned threads);

    void begin_phase();
    /// Runs one round that updates those types, none of which may be a started subsystem.
    void update(std::span<const Type* const> types, float dt, bool then_drain);
    /// Runs rounds of deliveries until every lane's queue is empty.
    void drain();
    /// Runs a job for each lane. The job must run no callback and read no other lane.
    void each(const Job& job);

    /// Runs jobs that must not throw, on `available_threads` threads, and waits for them.
    void run_jobs(std::uint32_t count, const WorkerPool::Job& job);
    /// While lanes run in parallel, they have the threads.
    [[nodiscard]] unsigned available_threads() const;

    /// Whether `Subsystem::write` must wait for the end of the round.
    [[nodiscard]] bool buffering() const;
    /// Marks every snapshot as stale. Call this after code outside the lanes has run, since that
    /// code may have changed any lane.
    void mark_snapshots_stale();
    void set_mode(Mode mode);
    /// See `ExclusiveLock`.
    void wait_exclusive(Lane& lane) { workers_.wait_exclusive(lane.round().job); }
    /// The lane whose job the caller is running, even under an `ExclusiveLock`. Null outside a
    /// round.
    [[nodiscard]] Lane* current_lane() const;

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
    /// A world with one lane is running that lane.
    bool in_round_ = false;
    WorkerPool workers_;
};

}  // namespace troupe::core
