#include "event_queue.hpp"

#include <troupe/core/world.hpp>

namespace troupe::net {
namespace {

/// Room for a large snapshot, and for a world that stalls while all its clients send.
constexpr std::size_t most_bytes = std::size_t{256} << 20U;

std::size_t size_of(const Event& event) {
    return sizeof event + event.text.size();
}

}  // namespace

void EventQueue::add(const Event& event) {
    const std::scoped_lock lock{mutex_};
    if (event.what == Event::What::packet && bytes_ > most_bytes) {
        throw Error{"more than the limit of 256 MiB is waiting for the world to step"};
    }
    bytes_ += size_of(event);
    events_.push_back(event);
}

void EventQueue::post_to(const Behaviour& subsystem) {
    const std::scoped_lock lock{mutex_};
    try {
        for (; !events_.empty(); events_.pop_front()) {
            subsystem.world().post(subsystem.actor(), events_.front());
            bytes_ -= size_of(events_.front());
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rest wait for the next step.
    }
}

}  // namespace troupe::net
