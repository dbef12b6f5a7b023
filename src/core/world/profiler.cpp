#include "world/engine.hpp"

namespace troupe::core {

ProfileClock::time_point ProfileTrack::begin_calls() {
    wants_calls = false;
    return ProfileClock::now();
}

void ProfileTrack::end_calls(const Type& type, ProfileClock::time_point start,
                             std::uint64_t count) {
    const ProfileClock::duration length = ProfileClock::now() - start;
    wants_calls = true;
    calls_.resize(std::max<std::size_t>(calls_.size(), type.index + 1));
    ProfileSpan& sum = calls_[type.index];
    sum = {type.name, "handlers", {}, sum.length + length, sum.calls + count};
}

void ProfileTrack::flush_calls(ProfileClock::time_point start) {
    for (ProfileSpan& sum : calls_) {
        if (sum.calls > 0) {
            sum.start = std::exchange(start, start + sum.length);
            spans.push_back(sum);
        }
    }
    calls_.clear();
}

void set_profile_sink(World& world, ProfileSink sink) {
    Access::engine(world).profiler().set_sink(std::move(sink));
}

ProfileTrack* world_track(World& world) {
    return Access::engine(world).profiler().track();
}

void Profiler::set_sink(ProfileSink sink) {
    if (sink && sink_) {
        sink_ = std::move(sink);
        return;
    }
    report();
    sink_ = std::move(sink);
    track_ = sink_ ? std::make_unique<ProfileTrack>() : nullptr;
    for (Lane& lane : engine_.lanes()) {
        lane.set_profiled(track_ != nullptr);
    }
}

void Profiler::report() {
    if (!track_) {
        return;
    }
    sink_(nullptr, std::exchange(track_->spans, {}));
    for (Lane& lane : engine_.lanes()) {
        sink_(&lane.name(), std::exchange(lane.track()->spans, {}));
    }
}

}  // namespace troupe::core
