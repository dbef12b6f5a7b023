#include "state.hpp"

#include <troupe/core/world.hpp>

namespace troupe::ext {

void XrTracking::follow(Xr& xr, Actor actor, XrFollower follower) {
    xr.write([&xr, actor, follower] { xr.parts_->followers.add(actor, follower); });
}

const xr::Sample& XrTracking::drawn(const Xr& xr) {
    const std::optional<xr::Sample>& newest = xr.parts_->newest;
    return newest ? *newest : xr.state().sample;
}

const XrMotion& XrTracking::drawn_viewer(const Xr& xr) {
    return drawn(xr).viewer;
}

const XrMotion& XrTracking::drawn_hand(const Xr& xr, Hand hand, HandPose pose) {
    const xr::HandSample& sample = drawn(xr).hand(hand);
    return pose == HandPose::grip ? sample.grip : sample.aim;
}

std::span<const HandJointPose> XrTracking::drawn_joints(const Xr& xr, Hand hand) {
    return drawn(xr).hand(hand).joints;
}

void XrTracking::report(Xr& xr, const xr::Sample& sample) {
    if (xr.world().replaying()) {
        return;
    }
    xr::Sample& newest = xr.parts_->newest.emplace(sample);
    xr::sanitize(newest);
    xr.world().post(xr.actor(), newest);
}

std::vector<std::pair<Hand, Vibrate>> XrTracking::take_vibrations(Xr& xr) {
    return std::exchange(xr.parts_->vibrations, {});
}

TrackingReference XrTracking::wanted_reference(const Xr& xr) {
    return xr.wanted_reference_;
}

}  // namespace troupe::ext
