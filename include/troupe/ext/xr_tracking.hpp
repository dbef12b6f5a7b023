#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/xr/xr.hpp>

#include <utility>

namespace troupe::ext {

/// Whose messages an actor takes. `gone` ends its following.
enum class XrInterest : std::uint8_t { left, right, head, none, gone };

/// Moves an actor to its tracked pose. It runs while no lane does.
using XrFollower = XrInterest (*)(Actor actor);

/// What the stock behaviours and the back ends may do with `@xr`, and users may not.
class TROUPE_API XrTracking {
public:
    /// From any lane. `follower` then runs before each step's updates, and before any message.
    static void follow(Xr& xr, Actor actor, XrFollower follower);

    /// For drawing only: from the newest sample, which no step may have seen yet.
    [[nodiscard]] static const XrMotion& drawn_viewer(const Xr& xr);
    [[nodiscard]] static const XrMotion& drawn_hand(const Xr& xr, Hand hand, HandPose pose);
    [[nodiscard]] static std::span<const HandJointPose> drawn_joints(const Xr& xr, Hand hand);

    /// Between steps: posts a back end's sample, and keeps it for drawing.
    static void report(Xr& xr, const xr::Sample& sample);
    /// Between steps: what has been asked for since the last call, oldest first.
    [[nodiscard]] static std::vector<std::pair<Hand, Vibrate>> take_vibrations(Xr& xr);
    [[nodiscard]] static TrackingReference wanted_reference(const Xr& xr);

private:
    [[nodiscard]] static const xr::Sample& drawn(const Xr& xr);
};

}  // namespace troupe::ext
