#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace troupe {

namespace detail {
struct Access;
}

/// A thread's queue of work, on an `asio::io_context` of its own. A world polls the stepping
/// thread's dispatcher at the start of each step.
class Dispatcher {
public:
    /// The calling thread's. It lasts as long as the thread.
    static Dispatcher& current();

    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    ~Dispatcher();

    /// From any thread: has the dispatcher's thread run `task`. Tasks run in order.
    void post(std::function<void()> task);

    /// On its own thread: runs what is ready, without waiting.
    void poll();
    /// On its own thread: waits until something is ready, and runs it.
    void wait();

private:
    friend detail::Access;
    struct State;

    Dispatcher();

    std::unique_ptr<State> state_;
};

}  // namespace troupe
