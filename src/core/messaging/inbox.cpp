#include "messaging/inbox.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <algorithm>
#include <thread>

namespace troupe::core {

struct Inbox::Workers {
    // At least two threads, so that one slow job does not hold up all the others.
    boost::asio::thread_pool pool{std::max(2U, std::thread::hardware_concurrency())};
};

Inbox::Inbox(std::uint64_t limit) : limit_{limit} {}

Inbox::~Inbox() = default;

void Inbox::post(Actor actor, AnyMessage message) {
    if (message.type() == nullptr) {
        throw Error{"cannot post an empty message"};
    }
    const std::scoped_lock lock{mutex_};
    if (waiting_.size() >= limit_) {
        throw Error{fmt::format("posting {} passes the limit of {} posts waiting",
                                message.type()->name, limit_)};
    }
    waiting_.push_back({actor, std::move(message)});
}

void Inbox::run(std::function<void()> task) {
    {
        const std::scoped_lock lock{mutex_};
        if (!workers_) {
            workers_ = std::make_unique<Workers>();
        }
        ++tasks_;
    }
    boost::asio::post(workers_->pool, [this, task = std::move(task)] {
        task();
        const std::scoped_lock lock{mutex_};
        --tasks_;
        finished_.notify_all();
    });
}

void Inbox::post(Reply reply) {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back({reply.to, std::move(reply.message), {}, reply.begun});
}

void Inbox::background(std::function<AnyMessage()> work, Actor reply_to, std::uint64_t step) {
    {
        const std::scoped_lock lock{mutex_};
        ++unfinished_;
    }
    run([this, work = std::move(work), reply_to, step] {
        Post reply{reply_to, {}, {}, step};
        try {
            reply.message = work();
        } catch (...) {
            reply.failure = std::current_exception();
        }
        // A reply ignores the limit, since there is no caller to tell and an actor is waiting for
        // it.
        const std::scoped_lock lock{mutex_};
        waiting_.push_back(std::move(reply));
        --unfinished_;
        finished_.notify_all();
    });
}

std::vector<Inbox::Post> Inbox::await_all() {
    std::unique_lock lock{mutex_};
    finished_.wait(lock, [this] { return unfinished_ == 0; });
    return waiting_;
}

void Inbox::await_tasks() {
    std::unique_lock lock{mutex_};
    finished_.wait(lock, [this] { return tasks_ == 0; });
}

void Inbox::stop_background() {
    workers_.reset();
}

std::vector<Inbox::Post>& Inbox::take() {
    taken_.clear();
    const std::scoped_lock lock{mutex_};
    taken_.swap(waiting_);
    return taken_;
}

}  // namespace troupe::core
