#pragma once

// Lets a tool see each delivery of a message. A traced world runs its lanes on one thread.

#include <troupe/core/value.hpp>
#include <troupe/core/world.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace troupe::ext {

enum class Outcome : std::uint8_t { handled, stopped, unhandled, dead };

/// One delivery. An empty path means no actor, and a cause of 0 means no cause.
struct TraceLine {
    std::uint64_t step = 0;
    std::uint64_t id = 0;
    std::uint64_t cause = 0;
    const meta::MessageDescription* type = nullptr;
    std::string from{};
    std::string to{};
    /// The message's fields before any wrapper changed them.
    Value::Map with{};
    Outcome outcome = Outcome::unhandled;
};

/// Neither function may throw, or change the world.
struct TraceSink {
    /// Gets each delivery once it has ended, in the order in which they began.
    std::function<void(const TraceLine&)> delivered{};
    /// Called as each delivery begins and as it ends, with the delivery that has been running since
    /// the last call, or null if none has. May be empty.
    std::function<void(const TraceLine* running)> switched{};
};

/// Replaces the world's sink, between steps. An empty `delivered` ends the tracing.
TROUPE_API void set_trace_sink(World& world, TraceSink sink);

}  // namespace troupe::ext
