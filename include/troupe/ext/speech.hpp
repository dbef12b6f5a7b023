#pragma once

#include <troupe/core/actor.hpp>
#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::ext {

/// The subsystem that mixes sound provides this interface, through which people talk in a shared
/// world. Speech has one channel. It is not part of the world, so no save, recording or captured
/// mix holds it. Call these functions while no lane is running.
class TROUPE_API Speech {
public:
    static constexpr int samples_per_second = 48000;

    /// Returns what the microphone has heard since the last call, and opens it if it is closed. If
    /// there is no microphone, that is logged once.
    [[nodiscard]] virtual std::vector<float> listen() = 0;
    virtual void close_microphone() = 0;

    /// Plays the samples after that speaker's earlier ones, from `head`. With a null head they are
    /// not spatial.
    virtual void say(std::uint32_t speaker, Actor head, std::span<const float> samples) = 0;

protected:
    ~Speech() = default;
};

}  // namespace troupe::ext
