#pragma once

#include <troupe/core/compiler.hpp>

// Threads that run jobs, such as a world's lanes. Each thread waits on its own dispatcher. The
// calling thread takes the first job, and the others are claimed in order by whichever thread is
// free.

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

namespace troupe::core {

class TROUPE_API WorkerPool {
public:
    /// A job must not throw.
    using Job = std::function<void(std::uint32_t index)>;

    WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    /// Runs jobs 0 to `count` - 1 on up to `threads` threads, including this one, and waits for
    /// them.
    void run(std::uint32_t count, unsigned threads, const Job& job);

    /// Call this from within job `index`. It returns when every other job has ended or is also
    /// waiting here, and no waiting job continues until this job ends. Waiting jobs resume from the
    /// highest index down, because a waiting thread runs the unclaimed jobs, which must end before
    /// that thread can return.
    void wait_exclusive(std::uint32_t index);

private:
    struct Worker;

    bool take_job();
    void serve(Worker& worker);
    void finish_job();

    /// The high half is the number of jobs, and the low half is the index of the next job to claim.
    alignas(64) std::atomic<std::uint64_t> claims_ = 0;
    const Job* job_ = nullptr;
    alignas(64) std::atomic<std::uint32_t> unfinished_ = 0;

    /// The number of threads that are waiting on `progress_`.
    std::atomic<std::uint32_t> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable progress_;
    std::set<std::uint32_t> waiting_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace troupe::core
