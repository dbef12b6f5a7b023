// Where things are: spaces, views and the joints of hands. The script's poses are in the room.

#include "calls.hpp"

#include <glm/gtc/quaternion.hpp>

namespace test_runtime {
namespace {

constexpr float half_eye_distance = 0.032F;
constexpr XrFlags64 position_flags =
    XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
constexpr XrFlags64 orientation_flags =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
/// What stands in for a value that is not valid, so that using it is found out.
constexpr XrVector3f rubbish{777, 777, 777};

const std::map<std::string, XrReferenceSpaceType> references{
    {"view", XR_REFERENCE_SPACE_TYPE_VIEW},
    {"local", XR_REFERENCE_SPACE_TYPE_LOCAL},
    {"stage", XR_REFERENCE_SPACE_TYPE_STAGE},
    {"local_floor", static_cast<XrReferenceSpaceType>(1000426000)},
};

struct Motion {
    glm::vec3 position{0};
    glm::quat orientation{1, 0, 0, 0};
    XrFlags64 flags = 0;
    std::optional<glm::vec3> linear_velocity{};
    std::optional<glm::vec3> angular_velocity{};

    [[nodiscard]] Motion then(const XrPosef& offset) const {
        const auto& [x, y, z, w] = offset.orientation;
        Motion result = *this;
        result.position +=
            orientation * glm::vec3{offset.position.x, offset.position.y, offset.position.z};
        result.orientation *= glm::quat{w, x, y, z};
        return result;
    }
};

std::optional<glm::vec3> vector_in(const Json& thing, const char* key) {
    if (!thing.contains(key)) {
        return {};
    }
    const auto numbers = thing.at(key).get<std::array<float, 3>>();
    return glm::vec3{numbers[0], numbers[1], numbers[2]};
}

Motion motion_of(const Json& thing) {
    Motion motion{.linear_velocity = vector_in(thing, "linear_velocity"),
                  .angular_velocity = vector_in(thing, "angular_velocity")};
    if (const auto position = vector_in(thing, "position")) {
        motion.position = *position;
        motion.flags = position_flags | orientation_flags;
    }
    if (thing.contains("orientation")) {
        const auto [x, y, z, w] = thing.at("orientation").get<std::array<float, 4>>();
        motion.orientation = glm::normalize(glm::quat{w, x, y, z});
        motion.flags |= orientation_flags;
    }
    const std::string tracks = thing.contains("tracks") ? thing.at("tracks") : "all";
    if (tracks != "all") {
        motion.flags &= ~XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    }
    if (tracks == "nothing") {
        motion.flags &= ~XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
    }
    return motion;
}

Motion motion_of(XrSpace handle, const Json& now) {
    check(handle);
    const Space& space = runtime().spaces.at(handle);
    Json thing;
    if (space.action == nullptr) {
        thing = now.value(space.reference == "view" ? "head" : space.reference, Json{});
    } else if (const auto sources = sources_of(space.action, space.subaction); !sources.empty()) {
        const auto& [action, user, component] = sources.front();
        const Json device = now.value(device_of(user), Json::object());
        thing = device.value(component.substr(0, component.find('/')), Json{});
    }
    return motion_of(thing).then(space.offset);
}

/// The base is taken to stand still.
Motion relative(Motion motion, const Motion& base) {
    const glm::quat back = glm::inverse(base.orientation);
    motion.position = back * (motion.position - base.position);
    motion.orientation = back * motion.orientation;
    motion.flags &= base.flags;
    for (auto* velocity : {&motion.linear_velocity, &motion.angular_velocity}) {
        if (*velocity) {
            *velocity = back * **velocity;
        }
    }
    return motion;
}

XrVector3f to_xr(const std::optional<glm::vec3>& vector) {
    return vector ? XrVector3f{vector->x, vector->y, vector->z} : rubbish;
}

XrPosef pose_of(const Motion& motion) {
    const glm::quat& turn = motion.orientation;
    return {(motion.flags & orientation_flags) != 0 ? XrQuaternionf{turn.x, turn.y, turn.z, turn.w}
                                                    : XrQuaternionf{},
            (motion.flags & position_flags) != 0 ? to_xr(motion.position) : rubbish};
}

const Json& scene_at(XrTime time) {
    Script& script = runtime().script;
    require(time > 0, XR_ERROR_TIME_INVALID, Rule::poses, "a time must be above 0");
    if (time != script.time_of(runtime().frame)) {
        complain(Rule::poses, "this is not the predicted display time");
    }
    return script.at(std::min(script.frame_at(time), runtime().frame));
}

std::vector<XrReferenceSpaceType> offered_spaces() {
    std::vector<XrReferenceSpaceType> offered;
    for (const Json& name : runtime().script.device("spaces")) {
        if (name != "local_floor" || runtime().extensions.contains("XR_EXT_local_floor")) {
            offered.push_back(references.at(name));
        }
    }
    return offered;
}

XrResult list_spaces(XrSession /*session*/, std::uint32_t capacity, std::uint32_t* count,
                     XrReferenceSpaceType* items) {
    return enumerate(offered_spaces(), capacity, count, items);
}

XrResult add_space(const Space& space, XrSpace* handle) {
    require_pose(space.offset);
    *handle = new_handle<XrSpace>();
    runtime().spaces.emplace(*handle, space);
    return XR_SUCCESS;
}

XrResult create_reference_space(XrSession /*session*/, const XrReferenceSpaceCreateInfo* info,
                                XrSpace* handle) {
    require(std::ranges::count(offered_spaces(), info->referenceSpaceType) != 0,
            XR_ERROR_REFERENCE_SPACE_UNSUPPORTED, Rule::other, "this space was not offered");
    if (info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE &&
        runtime().script.offers("quirks", "refuses_stage")) {
        return XR_ERROR_RUNTIME_FAILURE;
    }
    const auto named = std::ranges::find_if(
        references, [&](const auto& each) { return each.second == info->referenceSpaceType; });
    return add_space({.reference = named->first, .offset = info->poseInReferenceSpace}, handle);
}

XrResult create_action_space(XrSession /*session*/, const XrActionSpaceCreateInfo* info,
                             XrSpace* handle) {
    require_action(info->action, XR_ACTION_TYPE_POSE_INPUT, info->subactionPath);
    return add_space({.action = info->action,
                      .subaction = info->subactionPath,
                      .offset = info->poseInActionSpace},
                     handle);
}

XrResult destroy_space(XrSpace handle) {
    runtime().spaces.erase(handle);
    return XR_SUCCESS;
}

XrResult locate_space(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation* location) {
    const Json& now = scene_at(time);
    const Motion motion = relative(motion_of(space, now), motion_of(base, now));
    location->locationFlags = motion.flags;
    location->pose = pose_of(motion);
    if (auto* velocity = chained<XrSpaceVelocity>(location->next)) {
        velocity->velocityFlags =
            (motion.linear_velocity ? XR_SPACE_VELOCITY_LINEAR_VALID_BIT : 0) |
            (motion.angular_velocity ? XR_SPACE_VELOCITY_ANGULAR_VALID_BIT : 0);
        velocity->linearVelocity = to_xr(motion.linear_velocity);
        velocity->angularVelocity = to_xr(motion.angular_velocity);
    }
    return XR_SUCCESS;
}

XrResult locate_views(XrSession /*session*/, const XrViewLocateInfo* info, XrViewState* state,
                      std::uint32_t capacity, std::uint32_t* count, XrView* items) {
    require_views(info->viewConfigurationType);
    const Json& now = scene_at(info->displayTime);
    const Motion head = relative(motion_of(now.value("head", Json{})), motion_of(info->space, now));
    // A view's flags have the values of a space's.
    state->viewStateFlags = head.flags;
    const auto [outer, inner, up, down] =
        runtime().script.device("fov").get<std::array<float, 4>>();
    const std::span views = room_for(runtime().view_count(), capacity, count, items);
    for (XrView& view : views) {
        const bool left = &view == views.data();
        const float shift = views.size() == 1 ? 0 : half_eye_distance;
        view.pose = pose_of(head.then({{0, 0, 0, 1}, {left ? -shift : shift, 0, 0}}));
        view.fov = {left ? -outer : -inner, left ? inner : outer, up, -down};
    }
    return XR_SUCCESS;
}

XrResult create_tracker(XrSession /*session*/, const XrHandTrackerCreateInfoEXT* info,
                        XrHandTrackerEXT* handle) {
    require(runtime().script.device("tracks_hands") == true, XR_ERROR_FEATURE_UNSUPPORTED,
            Rule::other, "the system said that it tracks no hands");
    *handle = new_handle<XrHandTrackerEXT>();
    runtime().hand_trackers.emplace(*handle, info->hand == XR_HAND_LEFT_EXT ? "left" : "right");
    return XR_SUCCESS;
}

XrResult destroy_tracker(XrHandTrackerEXT handle) {
    runtime().hand_trackers.erase(handle);
    return XR_SUCCESS;
}

XrResult locate_joints(XrHandTrackerEXT handle, const XrHandJointsLocateInfoEXT* info,
                       XrHandJointLocationsEXT* hand) {
    require(hand->jointCount == XR_HAND_JOINT_COUNT_EXT, XR_ERROR_VALIDATION_FAILURE, Rule::other,
            "a hand has 26 joints");
    const Json& now = scene_at(info->time);
    const Motion base = motion_of(info->baseSpace, now);
    Json joints =
        now.value(runtime().hand_trackers.at(handle), Json::object()).value("joints", Json{});
    hand->isActive = !joints.is_null();
    for (std::size_t index = 0; index < hand->jointCount; ++index) {
        const Motion joint = relative(motion_of(joints[index]), base);
        hand->jointLocations[index] = {joint.flags, pose_of(joint), 0.01F};
    }
    return XR_SUCCESS;
}

}  // namespace

void require_pose(const XrPosef& pose) {
    const auto& [x, y, z, w] = pose.orientation;
    require(
        std::abs(glm::length(glm::vec4{x, y, z, w}) - 1) < 0.01F && pose.position.x != rubbish.x,
        XR_ERROR_POSE_INVALID, Rule::poses, "a pose is not valid");
}

XrReferenceSpaceType reference_space_named(const std::string& name) {
    return references.at(name);
}

std::vector<Function> space_functions() {
    return {
        OFFER(xrEnumerateReferenceSpaces, list_spaces),
        OFFER(xrCreateReferenceSpace, create_reference_space),
        OFFER(xrCreateActionSpace, create_action_space),
        OFFER(xrDestroySpace, destroy_space),
        OFFER(xrLocateSpace, locate_space),
        OFFER(xrLocateViews, locate_views),
        OFFER(xrCreateHandTrackerEXT, create_tracker, "XR_EXT_hand_tracking"),
        OFFER(xrDestroyHandTrackerEXT, destroy_tracker, "XR_EXT_hand_tracking"),
        OFFER(xrLocateHandJointsEXT, locate_joints, "XR_EXT_hand_tracking"),
    };
}

}  // namespace test_runtime
