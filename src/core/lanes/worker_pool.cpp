#include "core/worker_pool.hpp"

#include <troupe/core/dispatcher.hpp>

#include <chrono>
#include <future>
#include <system_error>
#include <thread>

namespace troupe::core {
namespace {

constexpr unsigned count_shift = 32;

/// Jobs come in bursts, and waking a thread costs more than a short spin. Returns whether
/// `happened()` became true in time.
bool spin_until(const auto& happened) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds spin_time{300};
    constexpr int polls_between_yields = 256;
    for (const Clock::time_point end = Clock::now() + spin_time; Clock::now() < end;
         std::this_thread::yield()) {
        for (int poll = 0; poll < polls_between_yields; ++poll) {
            if (happened()) {
                return true;
            }
        }
    }
    return false;
}

bool has_unclaimed(std::uint64_t claims) {
    return static_cast<std::uint32_t>(claims) < claims >> count_shift;
}

}  // namespace

struct WorkerPool::Worker {
    Worker() {
        std::promise<Dispatcher*> ready;
        std::future<Dispatcher*> answer = ready.get_future();
        thread = std::thread{[this, ready = std::move(ready)]() mutable {
            Dispatcher& own = Dispatcher::current();
            ready.set_value(&own);
            while (!stop_requested) {
                own.wait();
            }
        }};
        dispatcher = answer.get();
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be told cannot be joined.
    ~Worker() {
        dispatcher->post([this] { stop_requested = true; });
        thread.join();
    }

    Dispatcher* dispatcher = nullptr;
    /// The worker is looking for jobs, or has been asked to.
    std::atomic<bool> awake = false;
    bool stop_requested = false;
    std::thread thread;
};

WorkerPool::WorkerPool() = default;
WorkerPool::~WorkerPool() = default;

void WorkerPool::run(std::uint32_t count, unsigned threads, const Job& job) {
    const std::size_t helpers = std::min(count, threads) - 1;
    try {
        while (workers_.size() < helpers) {
            workers_.push_back(std::make_unique<Worker>());
        }
    } catch (const std::system_error&) {
        // The system has no more threads to give, and fewer give the same result.
        threads = static_cast<unsigned>(workers_.size()) + 1;
    }
    job_ = &job;
    unfinished_ = count;
    claims_ = std::uint64_t{count} << count_shift | 1U;
    for (std::size_t index = 0; index + 1 < std::min(count, threads); ++index) {
        if (Worker& worker = *workers_[index]; !worker.awake.exchange(true)) {
            worker.dispatcher->post([this, &worker] { serve(worker); });
        }
    }
    job(0);
    finish_job();
    while (take_job()) {
    }
    const auto done = [this] { return unfinished_ == 0; };
    if (!done() && !spin_until(done)) {
        std::unique_lock lock{mutex_};
        ++sleepers_;
        progress_.wait(lock, done);
        --sleepers_;
    }
}

bool WorkerPool::take_job() {
    std::uint64_t claims = claims_;
    while (has_unclaimed(claims)) {
        if (claims_.compare_exchange_weak(claims, claims + 1)) {
            (*job_)(static_cast<std::uint32_t>(claims));
            finish_job();
            return true;
        }
    }
    return false;
}

void WorkerPool::finish_job() {
    --unfinished_;
    if (sleepers_ > 0) {
        const std::scoped_lock lock{mutex_};
        progress_.notify_all();
    }
}

void WorkerPool::serve(Worker& worker) {
    const auto wanted = [this] { return has_unclaimed(claims_); };
    do {
        while (take_job() || spin_until(wanted)) {
        }
        worker.awake = false;
        // Jobs may have arrived just before `awake` was cleared, and then nothing wakes this
        // worker.
    } while (wanted() && !worker.awake.exchange(true));
}

void WorkerPool::wait_exclusive(std::uint32_t index) {
    std::unique_lock lock{mutex_};
    waiting_.insert(index);
    ++sleepers_;
    progress_.notify_all();
    lock.unlock();
    while (take_job()) {
    }
    lock.lock();
    progress_.wait(lock,
                   [&] { return unfinished_ == waiting_.size() && *waiting_.rbegin() == index; });
    --sleepers_;
    waiting_.erase(index);
}

}  // namespace troupe::core
