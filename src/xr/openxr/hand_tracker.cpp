#include "openxr/hand_tracker.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::openxr {
namespace {

static_assert(hand_joint_count == XR_HAND_JOINT_COUNT_EXT);

/// From the middle of the palm to the middle of a fist, in metres.
constexpr float fist_depth = 0.03F;

/// Returns the motion of another point on the same rigid body.
XrMotion moved_to(XrMotion motion, glm::vec3 position) {
    if (motion.linear_velocity && motion.angular_velocity) {
        *motion.linear_velocity +=
            glm::cross(*motion.angular_velocity, position - *motion.position);
    }
    motion.position = position;
    return motion;
}

/// A grip's -Z runs through the fist from the little finger to the thumb, and its +Y to the wrist.
XrMotion grip_of(const XrMotion& palm, Hand hand) {
    const float side = hand == Hand::right ? 1 : -1;
    const glm::mat3 axes{glm::vec3{0, side, 0}, glm::vec3{0, 0, 1}, glm::vec3{side, 0, 0}};
    XrMotion grip = moved_to(palm, *palm.position + *palm.rotation * glm::vec3{0, -fist_depth, 0});
    grip.rotation = *palm.rotation * glm::quat_cast(axes);
    return grip;
}

}  // namespace

HandTracker::HandTracker(const Runtime& runtime, XrSession session, Hand hand)
    : hand_{hand}, locate_{runtime.function<PFN_xrLocateHandJointsEXT>("xrLocateHandJointsEXT")} {
    auto info = blank<XrHandTrackerCreateInfoEXT>();
    info.hand = hand == Hand::left ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT;
    info.handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT;
    tracker_ = create("xrCreateHandTrackerEXT",
                      runtime.function<PFN_xrCreateHandTrackerEXT>("xrCreateHandTrackerEXT"),
                      runtime.function<PFN_xrDestroyHandTrackerEXT>("xrDestroyHandTrackerEXT"),
                      session, info);
}

void HandTracker::read(LocateInfo locate_info, xr::Sample& sample) const {
    std::array<XrHandJointVelocityEXT, hand_joint_count> speeds{};
    std::array<XrHandJointLocationEXT, hand_joint_count> places{};
    // OpenXR 1.1's validation layer rejects empty flags, even though these flags are outputs.
    speeds.fill({XR_SPACE_VELOCITY_LINEAR_VALID_BIT, {}, {}});
    places.fill({XR_SPACE_LOCATION_POSITION_TRACKED_BIT, {}, 0});
    auto velocities = blank<XrHandJointVelocitiesEXT>();
    velocities.jointCount = hand_joint_count;
    velocities.jointVelocities = speeds.data();
    auto locations = blank<XrHandJointLocationsEXT>();
    locations.next = &velocities;
    locations.jointCount = hand_joint_count;
    locations.jointLocations = places.data();
    auto info = blank<XrHandJointsLocateInfoEXT>();
    info.baseSpace = locate_info.base;
    info.time = locate_info.time;
    check(locate_(tracker_.get(), &info, &locations), "xrLocateHandJointsEXT");
    if (locations.isActive == XR_FALSE ||
        std::ranges::none_of(places, is_tracked, &XrHandJointLocationEXT::locationFlags)) {
        return;
    }

    std::vector<HandJointPose> joints;
    for (const XrHandJointLocationEXT& place : places) {
        const XrMotion joint = motion_of(place.pose, place.locationFlags);
        if (!joint.position || !joint.rotation || !std::isfinite(place.radius)) {
            return;
        }
        joints.push_back({*joint.position, *joint.rotation, place.radius});
    }
    xr::HandSample& hand = sample.hand(hand_);
    hand.joints = std::move(joints);

    if (!hand.grip.tracked() && !hand.aim.tracked()) {
        const XrHandJointLocationEXT& place = places[XR_HAND_JOINT_PALM_EXT];
        const XrHandJointVelocityEXT& speed = speeds[XR_HAND_JOINT_PALM_EXT];
        XrMotion palm = motion_of(place.pose, place.locationFlags);
        add_velocities(palm, speed.linearVelocity, speed.angularVelocity, speed.velocityFlags);
        hand.grip = grip_of(palm, hand_);
        // Aim from the knuckle and the palm, which hold still during a pinch while the finger
        // moves.
        hand.aim = moved_to(palm, hand.joints[XR_HAND_JOINT_INDEX_PROXIMAL_EXT].position);
    }
}

}  // namespace troupe::openxr
