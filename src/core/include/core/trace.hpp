#pragma once

#include <troupe/core/world.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace troupe::core {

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

using TraceSink = std::function<void(const TraceLine&)>;
/// Call this between steps. The sink must not throw. An empty sink ends the tracing.
TROUPE_API void set_trace_sink(World& world, TraceSink sink);

}  // namespace troupe::core
