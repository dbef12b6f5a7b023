#pragma once

#include <troupe/core/world.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace troupe::core {

enum class Outcome : std::uint8_t { handled, stopped, unhandled, dead };

/// One delivery. An empty path, or a cause of 0, is none.
struct TraceLine {
    std::uint64_t step = 0;
    std::uint64_t id = 0;
    std::uint64_t cause = 0;
    const meta::MessageDescription* type = nullptr;
    std::string from{};
    std::string to{};
    /// As it was before any wrapper changed it.
    Value::Map with{};
    Outcome outcome = Outcome::unhandled;
};

using TraceSink = std::function<void(const TraceLine&)>;
/// Between steps. The sink must not throw, and an empty one ends the tracing.
void set_trace_sink(World& world, TraceSink sink);

}  // namespace troupe::core
