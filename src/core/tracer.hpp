#pragma once

// Reports each delivery with its cause. A message's origin is noted when it is sent, beside the
// queue, since its sender may be gone when it arrives and an untraced world should pay nothing.

#include "core/assembly.hpp"

#include <deque>
#include <string>
#include <vector>

namespace troupe::detail {

/// Paths are empty for no actor.
struct Origin {
    std::uint64_t cause = 0;
    std::string from{};
    std::string to{};
};

class Tracer {
public:
    Tracer(Lane& lane, TraceSink sink) : lane_{lane}, sink_{std::move(sink)} {}

    void set_sink(TraceSink sink) { sink_ = std::move(sink); }

    [[nodiscard]] Origin origin(Key target, Key sender) const;
    /// For the entry that is about to be queued.
    void note(Origin origin);
    /// The deliveries that follow come from the queue's front entry, or from that origin.
    void take_front();
    void take(Origin origin) { taken_ = std::move(origin); }
    /// Those that follow come from outside.
    void forget() { taken_ = {}; }

    /// Deliveries nest, through `call`, and are reported in the order in which they began.
    void begin(Key target, Key sender, const meta::MessageDescription& type, const void* message);
    void end(Outcome outcome);

private:
    [[nodiscard]] std::string path(Key actor) const;

    Lane& lane_;
    TraceSink sink_;
    /// By the entries' numbers in the queue.
    std::deque<std::pair<std::size_t, Origin>> notes_;
    Origin taken_;
    std::vector<TraceLine> lines_;
    /// Indexes of the lines that have not ended.
    std::vector<std::size_t> open_;
    std::uint64_t last_id_ = 0;
};

}  // namespace troupe::detail
