#pragma once

// The messages that other threads post to a world, and the pool that runs its background work.
// Posts and replies wait here for the start of a step.

#include "core/rewinding.hpp"

#include <troupe/core/actor.hpp>
#include <troupe/core/any_message.hpp>

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace troupe::core {

class Inbox {
public:
    struct Post {
        Actor actor;
        AnyMessage message;
        /// The exception that background work threw, instead of a message.
        std::exception_ptr failure{};
        /// For a reply, the step in which its work began.
        std::optional<std::uint64_t> begun{};
    };

    explicit Inbox(std::uint64_t limit);
    ~Inbox();

    /// Safe to call from any thread. Throws `Error` when the limit is reached.
    void post(Actor actor, AnyMessage message);
    /// The threads are started on first use.
    void background(std::function<AnyMessage()> work, Actor reply_to, std::uint64_t step);
    void post(Reply reply);
    /// Runs a background task that has no reply. The task must not throw.
    void run(std::function<void()> task);
    /// Waits for all background work, and gives a copy of the posts and replies that are waiting.
    [[nodiscard]] std::vector<Post> await_all();
    /// Waits for background work and for the tasks of `run`.
    void await_tasks();
    /// Waits for the work that is running, and drops the work that has not begun.
    void stop_background();

    /// Takes the waiting posts, oldest first. They are valid until the next call.
    std::vector<Post>& take();

    /// See `set_reply_sink`.
    std::function<void(const Reply&)> reply_sink;

private:
    struct Workers;

    std::uint64_t limit_;
    std::mutex mutex_;
    std::condition_variable finished_;
    /// The number of background jobs that have not replied, and the number of all tasks that have
    /// not ended.
    std::size_t unfinished_ = 0;
    std::size_t tasks_ = 0;
    std::vector<Post> waiting_;
    std::vector<Post> taken_;
    std::unique_ptr<Workers> workers_;
};

}  // namespace troupe::core
