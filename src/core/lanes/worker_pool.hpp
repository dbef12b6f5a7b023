#pragma once

// The threads that run a world's lanes. Each waits on its own dispatcher. Jobs are claimed in
// rising order by whichever thread is free, and the first by the thread that asks.

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

namespace troupe::core {

class WorkerPool {
public:
    /// It must not throw.
    using Job = std::function<void(std::uint32_t index)>;

    WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    /// Does jobs 0 to `count` - 1 on up to that many threads, this one too, and waits for them.
    void run(std::uint32_t count, unsigned threads, const Job& job);

    /// From within that job: returns when every other one has ended or is waiting here too. None
    /// goes on until this job ends. Those that wait go on highest first, since a thread that waits
    /// takes on the jobs that are left, and they must end before it can return.
    void wait_exclusive(std::uint32_t index);

private:
    struct Worker;

    bool take_job();
    void serve(Worker& worker);
    void finish_job();

    /// How many jobs there are, above the number of the next to be claimed.
    alignas(64) std::atomic<std::uint64_t> claims_ = 0;
    const Job* job_ = nullptr;
    alignas(64) std::atomic<std::uint32_t> unfinished_ = 0;

    /// Those that sleep on `progress_`.
    std::atomic<std::uint32_t> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable progress_;
    std::set<std::uint32_t> waiting_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace troupe::core
