// What the actions read once they are synced, and what the motors are asked to do.

#include "calls.hpp"

namespace test_runtime {
namespace {

void require_attached(bool attached) {
    require(attached, XR_ERROR_ACTIONSET_NOT_ATTACHED, Rule::actions, "before the attach");
}

/// A device has a profile only if the application suggested bindings for it.
void find_profiles(Session& session) {
    std::map<std::string, std::string> profiles;
    for (const char* user : {"/user/hand/left", "/user/hand/right", "/user/gamepad"}) {
        const Json device = session.synced.value(device_of(user), Json::object());
        if (const std::string name = device.value("profile", "");
            runtime().bindings.contains(name)) {
            profiles[user] = name;
        }
    }
    if (std::exchange(session.profiles, profiles) != profiles) {
        auto event = blank<XrEventDataInteractionProfileChanged>();
        event.session = session.handle;
        runtime().queue(event);
    }
}

XrResult sync(XrSession /*session*/, const XrActionsSyncInfo* info) {
    Session& session = *runtime().session;
    session.active_sets.clear();
    for (const auto& [set, subaction] :
         std::span{info->activeActionSets, info->countActiveActionSets}) {
        check(set);
        require_attached(runtime().action_sets.at(set).attached);
        session.active_sets.insert(set);
    }
    if (session.state != XR_SESSION_STATE_FOCUSED) {
        session.active_sets.clear();
        session.synced = Json::object();
        return XR_SESSION_NOT_FOCUSED;
    }
    session.synced_before = std::exchange(session.synced, runtime().script.at(runtime().frame));
    find_profiles(session);
    return XR_SUCCESS;
}

XrResult get_profile(XrSession /*session*/, XrPath user, XrInteractionProfileState* state) {
    const Session& session = *runtime().session;
    require_attached(session.attached);
    const auto found = session.profiles.find(text_of(user));
    state->interactionProfile =
        found != session.profiles.end() ? path_of(found->second) : XR_NULL_PATH;
    return XR_SUCCESS;
}

std::vector<Binding> checked_sources(XrAction action, XrActionType type, XrPath subaction) {
    require_action(action, type, subaction);
    require_attached(runtime().action_sets.at(runtime().actions.at(action).set).attached);
    return sources_of(action, subaction);
}

/// Of several sources, the one that is farthest from rest counts.
float read(const Json& scene, const std::vector<Binding>& sources, const char* ending = "") {
    float most = 0;
    for (const Binding& source : sources) {
        const Json device = scene.value(device_of(source.user), Json::object());
        const float value = device.value(source.component + ending, 0.0F);
        most = std::abs(value) > std::abs(most) ? value : most;
    }
    return most;
}

/// An action that is inactive, or was at the sync before, reports no change.
template <class State, class Read>
XrResult report(const XrActionStateGetInfo& info, XrActionType type, State& state, Read value_in) {
    const Session& session = *runtime().session;
    const auto sources = checked_sources(info.action, type, info.subactionPath);
    const auto now = value_in(session.synced, sources);
    state.isActive = !sources.empty();
    state.currentState = std::make_from_tuple<decltype(state.currentState)>(now);
    state.changedSinceLastSync =
        !session.synced_before.empty() && now != value_in(session.synced_before, sources);
    state.lastChangeTime = sources.empty() ? 0 : runtime().script.time_of(runtime().frame);
    return XR_SUCCESS;
}

XrResult get_boolean(XrSession /*session*/, const XrActionStateGetInfo* info,
                     XrActionStateBoolean* state) {
    return report(
        *info, XR_ACTION_TYPE_BOOLEAN_INPUT, *state,
        [](const Json& scene, auto& sources) { return std::tuple{read(scene, sources) > 0.5F}; });
}

XrResult get_float(XrSession /*session*/, const XrActionStateGetInfo* info,
                   XrActionStateFloat* state) {
    return report(*info, XR_ACTION_TYPE_FLOAT_INPUT, *state, [](const Json& scene, auto& sources) {
        return std::tuple{read(scene, sources)};
    });
}

XrResult get_vector(XrSession /*session*/, const XrActionStateGetInfo* info,
                    XrActionStateVector2f* state) {
    return report(*info, XR_ACTION_TYPE_VECTOR2F_INPUT, *state,
                  [](const Json& scene, auto& sources) {
                      return std::tuple{read(scene, sources, "/x"), read(scene, sources, "/y")};
                  });
}

XrResult get_pose(XrSession /*session*/, const XrActionStateGetInfo* info,
                  XrActionStatePose* state) {
    state->isActive =
        !checked_sources(info->action, XR_ACTION_TYPE_POSE_INPUT, info->subactionPath).empty();
    return XR_SUCCESS;
}

XrResult drive_motors(const char* what, const XrHapticActionInfo& info, Json facts) {
    for (const Binding& motor :
         checked_sources(info.action, XR_ACTION_TYPE_VIBRATION_OUTPUT, info.subactionPath)) {
        facts["path"] = motor.user + "/output/" + motor.component;
        note(what, facts);
    }
    return runtime().session->state == XR_SESSION_STATE_FOCUSED ? XR_SUCCESS
                                                                : XR_SESSION_NOT_FOCUSED;
}

XrResult apply_haptic(XrSession /*session*/, const XrHapticActionInfo* info,
                      const XrHapticBaseHeader* header) {
    const auto* vibration = reinterpret_cast<const XrHapticVibration*>(header);
    check(vibration);
    return drive_motors("haptic", *info,
                        {{"nanoseconds", vibration->duration},
                         {"frequency", vibration->frequency},
                         {"amplitude", vibration->amplitude}});
}

XrResult stop_haptic(XrSession /*session*/, const XrHapticActionInfo* info) {
    return drive_motors("haptic_stopped", *info, Json::object());
}

}  // namespace

std::string device_of(const std::string& user) {
    return user.substr(user.rfind('/') + 1);
}

void require_action(XrAction handle, XrActionType type, XrPath subaction) {
    check(handle);
    const Action& action = runtime().actions.at(handle);
    require(action.type == type, XR_ERROR_ACTION_TYPE_MISMATCH, Rule::actions, action.name);
    require(subaction == XR_NULL_PATH || action.subactions.contains(subaction),
            XR_ERROR_PATH_UNSUPPORTED, Rule::paths, action.name + " lacks this subaction path");
}

std::vector<Binding> sources_of(XrAction action, XrPath subaction) {
    const Session& session = *runtime().session;
    std::vector<Binding> sources;
    if (!session.active_sets.contains(runtime().actions.at(action).set)) {
        return sources;
    }
    for (const auto& [user, profile] : session.profiles) {
        for (const Binding& binding : runtime().bindings.at(profile)) {
            if (binding.action == action && binding.user == user &&
                (subaction == XR_NULL_PATH || text_of(subaction) == user)) {
                sources.push_back(binding);
            }
        }
    }
    return sources;
}

std::vector<Function> input_functions() {
    return {
        OFFER(xrSyncActions, sync),
        OFFER(xrGetCurrentInteractionProfile, get_profile),
        OFFER(xrGetActionStateBoolean, get_boolean),
        OFFER(xrGetActionStateFloat, get_float),
        OFFER(xrGetActionStateVector2f, get_vector),
        OFFER(xrGetActionStatePose, get_pose),
        OFFER(xrApplyHapticFeedback, apply_haptic),
        OFFER(xrStopHapticFeedback, stop_haptic),
    };
}

}  // namespace test_runtime
