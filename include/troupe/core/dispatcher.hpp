#pragma once

#include <troupe/core/compiler.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace troupe {

namespace detail {
struct Access;
}

/// A thread's queue of work, on an `asio::io_context` of its own. A world polls the stepping
/// thread's dispatcher at the start of each step.
class TROUPE_API Dispatcher {
public:
    /// The calling thread's dispatcher, which lasts as long as the thread.
    static Dispatcher& current();

    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    ~Dispatcher();

    /// Queues `task` to run on the dispatcher's thread, in order. Safe to call from any thread.
    void post(std::function<void()> task);

    /// Runs the work that is ready, without waiting. Call it on the dispatcher's thread.
    void poll();
    /// Waits until work is ready, and runs it. Call it on the dispatcher's thread.
    void wait();

private:
    friend detail::Access;
    struct State;

    Dispatcher();

    std::unique_ptr<State> state_;
};

}  // namespace troupe
