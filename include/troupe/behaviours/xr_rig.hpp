#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Places the tracking space in the world, so moving the rig moves the player. The `XrHead` and the
/// `XrController`s go under it. A window shows what the head sees, unless there is a `Camera`. The
/// oldest enabled rig in the first lane that has one is used.
class TROUPE_API XrRig : public Behaviour {
public:
    static void describe(BehaviourType<XrRig>& type);

    /// Call this when teleporting the rig, so that no frame is drawn part of the way there.
    void cut();

    void start() override;
    void stop() override;

private:
    std::uint64_t cut_in_ = 0;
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
