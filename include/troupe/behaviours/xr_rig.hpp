#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Places the tracking space in the world, so moving the rig moves the player. The `XrHead` and the
/// `XrController`s go under it. A window shows what the head sees, unless there is a `Camera`. The
/// oldest enabled rig in the first lane that has one is used.
class TROUPE_API XrRig : public Behaviour {
public:
    /// Whether the view darkens as the head goes into a solid `Shape`.
    bool wall_fade = true;

    static void describe(BehaviourType<XrRig>& type);

    /// Call this when teleporting the rig, so that no frame is drawn part of the way there. With
    /// `fade`, the view is black at once, and clears over that many seconds.
    void cut(float fade = 0);
    /// Narrows the view, by up to 1, for as long as this is called in every step.
    void narrow(float vignette);

    void start() override;
    void stop() override;

private:
    [[nodiscard]] float seconds_since(std::uint64_t step) const;
    [[nodiscard]] float vignette() const;
    [[nodiscard]] float fade(glm::vec3 head) const;

    /// These affect only the picture. They go by steps, which a pause does not stop.
    std::uint64_t cut_in_ = 0;
    std::uint64_t faded_in_ = 0;
    float fade_seconds_ = 0;
    std::uint64_t narrowed_in_ = 0;
    float vignette_ = 0;
    ext::Drawable view_;
    ext::Drawable latch_;
};

/// Makes its actor follow the viewer, in the rig's space, and receive `XrTracking`. While the head
/// is untracked, the actor stays where it is.
class TROUPE_API XrHead : public Behaviour {
public:
    static void describe(BehaviourType<XrHead>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable latch_;
};

}  // namespace troupe
