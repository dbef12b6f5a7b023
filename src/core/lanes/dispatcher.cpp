// Tasks gather in a vector, and only the first of a batch posts a handler to Asio.

#include <troupe/core/asio.hpp>
#include <troupe/core/dispatcher.hpp>

#include "core/access.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <atomic>
#include <iterator>
#include <mutex>
#include <vector>

namespace troupe {

namespace asio = boost::asio;

struct Dispatcher::State {
    using Task = std::function<void()>;

    /// The caller holds `mutex`.
    void wake() {
        if (!woken.load(std::memory_order_relaxed)) {
            asio::post(context, [this] { run_batch(); });
            woken.store(true, std::memory_order_release);
        }
    }

    void take_posted() {
        const std::lock_guard lock{mutex};
        woken.store(false, std::memory_order_relaxed);
        if (batch.empty()) {
            batch.swap(posted);
        } else {
            std::move(posted.begin(), posted.end(), std::back_inserter(batch));
            posted.clear();
        }
    }

    // `next` is a member so that the order holds when a task throws, or polls the dispatcher
    // itself.
    void run_batch() {
        take_posted();
        try {
            while (next < batch.size()) {
                const Task task = std::move(batch[next++]);
                task();
            }
        } catch (...) {
            if (next < batch.size()) {
                const std::lock_guard lock{mutex};
                wake();
            }
            throw;
        }
        batch.clear();
        next = 0;
    }

    asio::io_context context;
    asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};

    std::mutex mutex;
    std::vector<Task> posted;
    /// Asio holds the handler. There is never more than one.
    std::atomic<bool> woken = false;

    /// The executor has been given out, so Asio may have other handlers.
    std::atomic<bool> shared = false;

    std::vector<Task> batch;
    std::size_t next = 0;
};

Dispatcher::Dispatcher() : state_{std::make_unique<State>()} {}

Dispatcher::~Dispatcher() = default;

Dispatcher& Dispatcher::current() {
    thread_local Dispatcher dispatcher;
    return dispatcher;
}

void Dispatcher::post(std::function<void()> task) {
    const std::lock_guard lock{state_->mutex};
    state_->posted.push_back(std::move(task));
    state_->wake();
}

void Dispatcher::poll() {
    // Bounded, so that a handler that keeps posting another cannot stall the step.
    constexpr int most_handlers = 4096;
    if (state_->shared.load(std::memory_order_relaxed)) {
        for (int ran = 0; ran < most_handlers && state_->context.poll_one() > 0;) {
            ++ran;
        }
    } else if (state_->woken.load(std::memory_order_acquire)) {
        state_->context.poll_one();
    }
}

void Dispatcher::wait() {
    state_->context.run_one();
}

asio::io_context::executor_type executor_of(Dispatcher& dispatcher) {
    auto& state = *detail::Access::state(dispatcher);
    state.shared = true;
    return state.context.get_executor();
}

}  // namespace troupe
