#pragma once

#include "event.hpp"

#include <deque>
#include <mutex>

namespace troupe::net {

/// Holds the network's events until a step begins. If they were posted sooner, a save would hold
/// them, and loading a save would lose them.
class EventQueue {
public:
    /// Any thread may call this. It throws `Error` for a packet if too much is waiting.
    void add(const Event& event);
    void post_to(const Behaviour& subsystem);

private:
    std::mutex mutex_;
    std::deque<Event> events_;
    std::size_t bytes_ = 0;
};

}  // namespace troupe::net
