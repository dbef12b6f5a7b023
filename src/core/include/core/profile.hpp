#pragma once

// Records how long the parts of a step take. Each lane has its own track, and the stepping thread
// has one for the work that it does while no lane runs. A world that is not profiled has no tracks.

#include "core/catalog.hpp"

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

namespace troupe::core {

using ProfileClock = std::chrono::steady_clock;

/// A span's strings last as long as the world.
struct ProfileSpan {
    std::string_view name;
    std::string_view kind;
    ProfileClock::time_point start;
    ProfileClock::duration length;
    /// How many callbacks the span sums, or 0 if it is not a sum.
    std::uint64_t calls = 0;
};

class TROUPE_API ProfileTrack {
public:
    /// Callbacks are too many to note one by one, so they are summed by type.
    ProfileClock::time_point begin_calls();
    void end_calls(const Type& type, ProfileClock::time_point start, std::uint64_t count);
    /// Emits the sums so far as consecutive spans, beginning at `start`.
    void flush_calls(ProfileClock::time_point start);

    std::vector<ProfileSpan> spans;
    /// The lane is draining its queue, and is outside any callback. Nested callbacks are not timed,
    /// since the outer callback's time includes them.
    bool wants_calls = false;

private:
    std::vector<ProfileSpan> calls_;
};

/// Records its own lifetime as a span, unless the track is null.
class ProfileScope {
public:
    ProfileScope(ProfileTrack* track, std::string_view name, std::string_view kind)
        : track_{track} {
        if (track != nullptr) [[unlikely]] {
            span_ = {name, kind, ProfileClock::now(), {}};
        }
    }
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;
    ~ProfileScope() {
        if (track_ != nullptr) [[unlikely]] {
            span_.length = ProfileClock::now() - span_.start;
            track_->spans.push_back(span_);
        }
    }

    [[nodiscard]] ProfileClock::time_point start() const { return span_.start; }

private:
    ProfileTrack* track_;
    ProfileSpan span_{};
};

/// Receives each track's spans after every step and frame. `lane` is null for the stepping thread.
using ProfileSink =
    std::function<void(const std::string* lane, std::span<const ProfileSpan> spans)>;
/// Call this between steps. A new sink gets the spans that the old one has not had. An empty sink
/// ends the profiling.
TROUPE_API void set_profile_sink(World& world, ProfileSink sink);
/// The stepping thread's track, or null. No lane may be running while it is used.
TROUPE_API ProfileTrack* world_track(World& world);

}  // namespace troupe::core
