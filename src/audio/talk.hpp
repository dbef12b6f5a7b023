#pragma once

#include "hearing.hpp"
#include "mixer.hpp"

namespace troupe::audio {

/// The microphone, and the people who are speaking.
class Talk {
public:
    explicit Talk(World& world) : world_{world} {}

    [[nodiscard]] std::vector<float> listen();
    void close_microphone();

    void say(std::uint32_t speaker, Actor head, std::span<const float> samples);
    /// Adds those who have spoken lately.
    void add_sources(std::vector<Source>& sources);

private:
    struct Talker {
        std::shared_ptr<const Clip> clip;
        Actor head;
        std::uint64_t last_step = 0;
    };

    World& world_;
    std::unique_ptr<Microphone> microphone_;
    bool has_no_microphone_ = false;
    std::map<std::uint32_t, Talker> talkers_;
};

}  // namespace troupe::audio
