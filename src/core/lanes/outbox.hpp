#pragma once

// The entries that a lane has sent to other lanes since the last exchange. There is one queue for
// each destination, and its chunks are handed over whole.

#include "messaging/message_queue.hpp"
#include "messaging/tracer.hpp"

#include <vector>

namespace troupe::core {

class Outbox {
public:
    /// Gives the entry, in which the caller must construct the message.
    Envelope& push(std::uint32_t lane, EntryKind kind, Key target, Address sender,
                   const meta::MessageDescription& type, Cause cause = Cause::unknown) {
        ++size_;
        return destination(lane).queue.push(kind, target, sender, type, cause);
    }

    /// See `MessageQueue::append`.
    void* append(std::uint32_t lane, EntryKind kind, Key target, Address sender,
                 const meta::MessageDescription& type) {
        ++size_;
        return destination(lane).queue.append(kind, target, sender, type);
    }

    void push(std::uint32_t lane, EntryKind kind, Key target);
    /// Records the origin of the entry that is about to be pushed, for the trace.
    void note(std::uint32_t lane, Origin origin);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool has_any_for(std::uint32_t lane) const {
        return lane < by_lane_.size() && by_lane_[lane] && by_lane_[lane]->listed;
    }

    /// Appends every entry to the queue of its destination lane.
    void hand_over(Engine& engine);

private:
    struct Destination {
        MessageQueue queue;
        /// Each origin is paired with the index of its entry.
        std::vector<std::pair<std::size_t, Origin>> origins;
        bool listed = false;
    };

    Destination& destination(std::uint32_t lane) {
        if (!has_any_for(lane)) [[unlikely]] {
            open(lane);
        }
        return *by_lane_[lane];
    }
    void open(std::uint32_t lane);

    std::vector<std::unique_ptr<Destination>> by_lane_;
    std::vector<std::uint32_t> destinations_;
    std::size_t size_ = 0;
};

}  // namespace troupe::core
