#include "world/engine.hpp"

namespace troupe::core {

void ProfileTrack::add_call(const Type& type, ProfileClock::duration length) {
    calls_.resize(std::max<std::size_t>(calls_.size(), type.index + 1));
    ProfileSpan& sum = calls_[type.index];
    sum = {type.name, "handlers", {}, sum.length + length, sum.calls + 1};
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

void Profiler::set_sink(ProfileSink sink) {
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
