#pragma once

// What a timeline needs, beyond saves and recordings, to take a world back to an earlier step.

#include <troupe/core/world.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace troupe::core {

/// The reply of background work.
struct Reply {
    Actor to{};
    AnyMessage message{};
    /// The step in which the work began.
    std::uint64_t begun = 0;
};

/// The sink sees each reply just before it is delivered. It may be empty.
TROUPE_API void set_reply_sink(World& world, std::function<void(const Reply&)> sink);

/// Waits for background work, and takes its replies. Any other post that is waiting is dropped.
TROUPE_API std::vector<Reply> take_replies(World& world);
TROUPE_API void post_reply(World& world, Reply reply);

TROUPE_API void set_quitting(World& world, bool quitting);

}  // namespace troupe::core
