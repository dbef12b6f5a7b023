#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <functional>
#include <span>

namespace troupe::ext {

/// The subsystem that mixes sound provides this interface, which `--audio-out` uses.
class TROUPE_API SoundOutput {
public:
    static constexpr int frames_per_second = 48000;
    /// Takes the left and the right sample of each frame in turn.
    using Listener = std::function<void(std::span<const std::int16_t> samples)>;

    /// From now on, each step passes the listener its share of the mix, whether or not a device is
    /// playing too. An empty listener ends that. Call it between steps.
    virtual void capture(Listener listener) = 0;

protected:
    ~SoundOutput() = default;
};

}  // namespace troupe::ext
