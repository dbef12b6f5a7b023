#pragma once

// Reports each delivery with its cause. A message's origin is recorded when it is sent, because the
// sender may be gone when it arrives. Origins are stored outside the queue, so that an untraced
// world pays nothing.

#include "core/actor_batch.hpp"

#include <troupe/ext/deliveries.hpp>

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace troupe::core {

using ext::Outcome;
using ext::TraceLine;
using ext::TraceSink;

/// An empty path means no actor.
struct Origin {
    std::uint64_t cause = 0;
    std::string from{};
    std::string to{};
};

class Tracer {
public:
    Tracer(Engine& engine, TraceSink sink) : engine_{engine}, sink_{std::move(sink)} {}

    /// The deliveries that are under way.
    struct OpenDeliveries {
        Origin taken;
        std::vector<TraceLine> lines;
        /// Indexes of the lines that have not ended.
        std::vector<std::size_t> unended;
    };

    /// Sets the open deliveries aside for the lifetime of the object.
    class Suspension {
    public:
        explicit Suspension(Tracer& tracer)
            : tracer_{tracer}, open_{std::exchange(tracer.open_, {})} {}
        Suspension(const Suspension&) = delete;
        Suspension& operator=(const Suspension&) = delete;
        ~Suspension() { tracer_.open_ = std::move(open_); }

    private:
        Tracer& tracer_;
        OpenDeliveries open_;
    };

    void set_sink(TraceSink sink) { sink_ = std::move(sink); }

    [[nodiscard]] Origin origin(Address target, Address sender) const;
    /// Records the origin of the entry that is about to be queued in that lane, or of the entry
    /// `ahead` places after it.
    void note(Lane& lane, Origin origin, std::size_t ahead = 0);
    /// Sets the origin of the next deliveries, either from the queue's front entry or directly.
    void take_front(Lane& lane);
    void take(Origin origin) { open_.taken = std::move(origin); }
    /// Marks the next deliveries as coming from outside.
    void forget() { open_.taken = {}; }

    /// Call this when the queues have been emptied.
    void drop_notes() { notes_.clear(); }

    /// Deliveries nest, through `call`, and are reported in the order in which they began.
    void begin(Address target, Address sender, const meta::MessageDescription& type,
               const void* message);
    void end(Outcome outcome);

private:
    [[nodiscard]] std::string path(Address actor) const;
    void report_switch() const;

    Engine& engine_;
    TraceSink sink_;
    /// The origins for each lane, with their entries' numbers in that lane's queue.
    std::map<std::uint32_t, std::deque<std::pair<std::size_t, Origin>>> notes_;
    OpenDeliveries open_;
    std::uint64_t last_id_ = 0;
};

}  // namespace troupe::core
