#pragma once

#include <troupe/core/describe.hpp>

namespace troupe::audio {

/// A box in which the listener hears spatial sounds echo. Where zones overlap, the smaller wins.
class TROUPE_API ReverbZone : public Behaviour {
public:
    /// Full extents, before the actor's scale.
    glm::vec3 size{10};
    /// How far outside the box the echo fades away, in metres.
    float margin = 1;
    /// How long an echo takes to die away.
    float seconds = 1.5F;
    float volume = 0.5F;
    /// From 0 for hard walls to 1 for soft ones, which swallow high notes.
    float damping = 0.3F;

    static void describe(BehaviourType<ReverbZone>& type);

    void start() override;
};

}  // namespace troupe::audio
