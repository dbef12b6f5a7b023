#pragma once

// What other threads hand to a world, and the pool that does its background work. All of it waits
// here for the start of a step.

#include <troupe/core/actor.hpp>
#include <troupe/core/any_message.hpp>

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace troupe::core {

class Inbox {
public:
    struct Post {
        Actor actor;
        AnyMessage message;
        /// In place of a message: what background work threw.
        std::exception_ptr failure{};
    };

    explicit Inbox(std::uint64_t limit);
    ~Inbox();

    /// From any thread. Throws `Error` when the limit is reached.
    void post(Actor actor, AnyMessage message);
    /// The threads are started on first use.
    void background(std::function<AnyMessage()> work, Actor reply_to);
    /// The same for a task that has no reply. It must not throw.
    void run(std::function<void()> task);
    /// Waits for all background work, and gives a copy of the posts and replies that are waiting.
    [[nodiscard]] std::vector<Post> await_all();
    /// Waits for background work and for the tasks of `run`.
    void await_tasks();
    /// Waits for the work that is running, and drops what has not begun.
    void stop_background();

    /// Oldest first. They are good until the next call.
    std::vector<Post>& take();

private:
    struct Workers;

    std::uint64_t limit_;
    std::mutex mutex_;
    std::condition_variable finished_;
    /// The work that has yet to reply, and all tasks that have yet to end.
    std::size_t unfinished_ = 0;
    std::size_t tasks_ = 0;
    std::vector<Post> waiting_;
    std::vector<Post> taken_;
    std::unique_ptr<Workers> workers_;
};

}  // namespace troupe::core
