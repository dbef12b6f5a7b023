#pragma once

#include "mix.hpp"

#include <troupe/audio/audio.hpp>
#include <troupe/ext/static_shapes.hpp>

namespace troupe::audio {

/// A clip that the world is playing.
struct Source {
    VoiceId id{};
    std::shared_ptr<const Clip> clip{};
    SoundSettings settings{};
    double time = 0;
    bool ended = false;
    /// The sound comes from the actor while that lives, and otherwise from the position.
    Actor actor{};
    glm::vec3 position{0};
};

/// Works out how each source reaches the listener. It only reads the world.
class Hearing {
public:
    /// Call it from `audio`'s draw callback. Without `talk`, the mix has no speech.
    [[nodiscard]] Mix mix(Audio& audio, const DrawList& list, Talk* talk = nullptr);

private:
    /// What is remembered of a source from one mix to the next.
    struct Memory {
        float distance = 0;
        /// How fast the distance grows, in metres per second.
        float receding = 0;
        /// Empty while the source is too quiet to be given a voice.
        std::optional<float> muffling{};
        bool had_voice = false;
    };
    struct Candidate {
        Voice voice;
        const Source* source;
        Memory* memory;
        glm::vec3 position{0};
    };

    [[nodiscard]] Candidate consider(const Audio& audio, const Source& source, Memory& memory,
                                     bool is_known) const;
    void muffle(Candidate& candidate, const ext::StaticShapes& shapes) const;
    [[nodiscard]] Reverb reverb_of(Audio& audio) const;

    glm::mat4 listener_{1};
    float master_ = 1;
    std::optional<std::uint64_t> load_;
    double seconds_ = 0;
    /// The world's time since the last mix.
    float dt_ = 0;
    std::map<VoiceId, Memory> memories_;
};

}  // namespace troupe::audio
