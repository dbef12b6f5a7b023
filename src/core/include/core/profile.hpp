#pragma once

// Notes how long the parts of a step take. Each lane keeps its own track, and so does the stepping
// thread for what it does while no lane runs. A world that is not profiled has no tracks.

#include "core/catalog.hpp"

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

namespace troupe::core {

using ProfileClock = std::chrono::steady_clock;

/// Its texts last as long as the world.
struct ProfileSpan {
    std::string_view name;
    std::string_view kind;
    ProfileClock::time_point start;
    ProfileClock::duration length;
    /// How many callbacks it sums up; else 0.
    std::uint64_t calls = 0;
};

class ProfileTrack {
public:
    /// Callbacks are too many to note one by one, so they are summed by type.
    void add_call(const Type& type, ProfileClock::duration length);
    /// Lays the sums so far end to end from there.
    void flush_calls(ProfileClock::time_point start);

    std::vector<ProfileSpan> spans;
    /// It is in a drain, and not yet in a callback, whose time takes in those that it leads to.
    bool wants_calls = false;

private:
    std::vector<ProfileSpan> calls_;
};

/// Notes its own lifetime on a track, unless that is null.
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

/// Takes a track's spans after each step and frame. The stepping thread's has no lane.
using ProfileSink =
    std::function<void(const std::string* lane, std::span<const ProfileSpan> spans)>;
/// Between steps. An empty sink ends the profiling.
void set_profile_sink(World& world, ProfileSink sink);

}  // namespace troupe::core
