#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Says where in the world the tracking space is: move it to move the player. Under it are the
/// `XrHead` and the `XrController`s. A window shows what the head sees, unless there is a `Camera`.
/// Of the enabled rigs, the oldest in the first lane that has one is used.
class XrRig : public Behaviour {
public:
    static void describe(BehaviourType<XrRig>& type);

    /// Call it on moving the rig by a leap, so that no frame is drawn part of the way there.
    void cut();

    void start() override;
    void stop() override;

private:
    std::uint64_t cut_in_ = 0;
    ext::Drawable view_;
    ext::Drawable latch_;
};

/// Follows the viewer, in its rig's space, and gets `XrTracking`. Untracked, it stays put.
class XrHead : public Behaviour {
public:
    static void describe(BehaviourType<XrHead>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable latch_;
};

}  // namespace troupe
