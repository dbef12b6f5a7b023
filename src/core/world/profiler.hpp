#pragma once

#include "core/access.hpp"
#include "core/profile.hpp"

#include <memory>

namespace troupe::core {

/// Hands the spans of the stepping thread and of each lane to the sink.
class Profiler {
public:
    explicit Profiler(Engine& engine) : engine_{engine} {}

    void set_sink(ProfileSink sink);
    /// The stepping thread's track. It is null unless the world is profiled.
    [[nodiscard]] ProfileTrack* track() { return track_.get(); }
    void report();

private:
    Engine& engine_;
    ProfileSink sink_;
    std::unique_ptr<ProfileTrack> track_;
};

}  // namespace troupe::core
