#include "core/engine.hpp"

namespace troupe::detail {

void Track::add_call(const Type& type, ProfileClock::duration length) {
    calls_.resize(std::max<std::size_t>(calls_.size(), type.index + 1));
    Span& sum = calls_[type.index];
    sum = {type.name, "handlers", {}, sum.length + length, sum.calls + 1};
}

void Track::flush_calls(ProfileClock::time_point start) {
    for (Span& sum : calls_) {
        if (sum.calls > 0) {
            sum.start = std::exchange(start, start + sum.length);
            spans.push_back(sum);
        }
    }
    calls_.clear();
}

void set_profile_sink(World& world, ProfileSink sink) {
    Engine& engine = Access::engine(world);
    engine.profile_sink = std::move(sink);
    engine.track = engine.profile_sink ? std::make_unique<Track>() : nullptr;
    for (Lane& lane : engine.lanes()) {
        lane.track = engine.profile_sink ? std::make_unique<Track>() : nullptr;
    }
}

void Engine::report_profile() {
    if (!track) {
        return;
    }
    profile_sink(nullptr, std::exchange(track->spans, {}));
    for (Lane& each : lanes()) {
        profile_sink(&each.name, std::exchange(each.track->spans, {}));
    }
}

}  // namespace troupe::detail
