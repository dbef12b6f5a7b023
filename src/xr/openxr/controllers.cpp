#include "openxr/controllers.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::openxr {
namespace {

/// One day, in seconds. The limit keeps the duration in nanoseconds from overflowing.
constexpr double longest_vibration = 86400;

template <class State>
std::optional<State> active_state(XrResult(XRAPI_PTR* get)(XrSession, const XrActionStateGetInfo*,
                                                           State*),
                                  XrSession session, const XrActionStateGetInfo& info) {
    auto state = blank<State>();
    check(get(session, &info, &state), "xrGetActionState");
    return state.isActive != XR_FALSE ? std::optional{state} : std::nullopt;
}

float bounded(float value) {
    return std::isnan(value) ? 0 : std::clamp(value, -1.0F, 1.0F);
}

void list(std::vector<ControllerButton>& buttons, int button, float value) {
    const auto which = static_cast<ControllerButton>(button);
    if (value > 0.5F && std::ranges::count(buttons, which) == 0) {
        buttons.push_back(which);
    }
}

void drive(xr::HandSample& hand, Control control, const xr::ActionSample& state) {
    constexpr auto first_touch = static_cast<int>(Control::primary_touch);
    const auto number = static_cast<int>(control);
    if (control == Control::grip) {
        hand.grip = state.motion;
    } else if (control == Control::aim) {
        hand.aim = state.motion;
    } else if (control == Control::thumbstick_axes) {
        hand.thumbstick = state.value;
    } else if (control == Control::trigger) {
        hand.trigger = std::max(state.value.x, 0.0F);
    } else if (control == Control::squeeze) {
        hand.squeeze = std::max(state.value.x, 0.0F);
    } else if (number < first_touch) {
        list(hand.pressed, number, state.value.x);
    } else if (control <= Control::squeeze_touch) {
        list(hand.touched, number - first_touch, state.value.x);
    }
}

}  // namespace

Controllers::Controllers(const Runtime& runtime, const Actions& actions, XrSession session)
    : runtime_{runtime}, actions_{actions}, session_{session} {
    const std::vector<XrActionSet> sets = actions.sets();
    if (sets.empty()) {
        return;
    }
    auto info = blank<XrSessionActionSetsAttachInfo>();
    info.countActionSets = static_cast<std::uint32_t>(sets.size());
    info.actionSets = sets.data();
    if (!runtime.attempt("controllers", [&] {
            check(xrAttachSessionActionSets(session, &info), "xrAttachSessionActionSets");
        })) {
        return;
    }
    for (XrActionSet set : sets) {
        sets_.push_back({set, XR_NULL_PATH});
    }
    constexpr std::array<std::optional<Hand>, 3> places{Hand::left, Hand::right, std::nullopt};
    for (const Action& action : actions.all()) {
        for (const std::optional<Hand> hand : places) {
            if (action.is_on(hand)) {
                runtime.attempt("a controller's pose", [&] {
                    channels_.push_back(open(action, hand, actions.path_of_hand(hand)));
                });
            }
        }
    }
}

Controllers::Channel Controllers::open(const Action& action, std::optional<Hand> hand,
                                       XrPath path) const {
    Channel channel{&action, hand, path};
    if (action.type == VendorBindingType::pose) {
        auto info = blank<XrActionSpaceCreateInfo>();
        info.action = action.handle.get();
        info.subactionPath = path;
        info.poseInActionSpace = no_offset;
        channel.space =
            create("xrCreateActionSpace", xrCreateActionSpace, xrDestroySpace, session_, info);
    }
    return channel;
}

bool Controllers::read(LocateInfo locate_info, xr::Sample& sample) {
    if (sets_.empty()) {
        return true;
    }
    auto info = blank<XrActionsSyncInfo>();
    info.countActiveActionSets = static_cast<std::uint32_t>(sets_.size());
    info.activeActionSets = sets_.data();
    if (check(xrSyncActions(session_, &info), "xrSyncActions") == XR_SESSION_NOT_FOCUSED) {
        return false;
    }
    for (const Hand hand : xr::both_hands) {
        runtime_.attempt("the controllers' names", [&] { update_profile(hand); });
    }
    for (const Channel& channel : channels_) {
        std::optional<xr::ActionSample> state;
        runtime_.attempt("a control", [&] { state = state_of(channel, locate_info); });
        if (state && channel.hand) {
            xr::HandSample& hand = sample.hand(*channel.hand);
            // A hand with no profile would count as bare, and its controls would be ignored.
            const std::string& profile =
                profiles_.at(static_cast<std::size_t>(*channel.hand)).profile;
            hand.profile = profile.empty() ? generic_profiles().front().name : profile;
            if (channel.action->control) {
                drive(hand, *channel.action->control, *state);
            }
        }
        if (state && !state->name.empty()) {
            sample.actions.push_back(std::move(*state));
        }
    }
    return true;
}

void Controllers::update_profile(Hand hand) {
    auto state = blank<XrInteractionProfileState>();
    check(xrGetCurrentInteractionProfile(session_, actions_.path_of_hand(hand), &state),
          "xrGetCurrentInteractionProfile");
    ActiveProfile& active = profiles_.at(static_cast<std::size_t>(hand));
    if (const XrPath path = state.interactionProfile; path != active.path) {
        active = {path, path != XR_NULL_PATH ? runtime_.text(path) : ""};
    }
}

std::optional<xr::ActionSample> Controllers::state_of(const Channel& channel,
                                                      LocateInfo locate_info) const {
    auto info = blank<XrActionStateGetInfo>();
    info.action = channel.action->handle.get();
    info.subactionPath = channel.path;
    const auto sample = [&](float x, float y, const XrMotion& motion = {}) {
        return xr::ActionSample{
            channel.action->name, channel.hand, {bounded(x), bounded(y)}, motion};
    };
    const VendorBindingType type = channel.action->type;
    if (type == VendorBindingType::bool_) {
        if (const auto state = active_state(xrGetActionStateBoolean, session_, info)) {
            return sample(state->currentState != XR_FALSE ? 1 : 0, 0);
        }
    } else if (type == VendorBindingType::float_) {
        if (const auto state = active_state(xrGetActionStateFloat, session_, info)) {
            return sample(state->currentState, 0);
        }
    } else if (type == VendorBindingType::vector) {
        if (const auto state = active_state(xrGetActionStateVector2f, session_, info)) {
            return sample(state->currentState.x, state->currentState.y);
        }
    } else if (type == VendorBindingType::pose &&
               active_state(xrGetActionStatePose, session_, info)) {
        return sample(0, 0, locate(channel.space.get(), locate_info));
    }
    return std::nullopt;
}

const Controllers::Channel* Controllers::haptic_channel(Hand hand, const std::string& name) const {
    const std::string& profile = profiles_.at(static_cast<std::size_t>(hand)).profile;
    const auto in_hand = [&](const VendorBindingPath& path) {
        return path.profile == profile && hand_in(path.path) == hand;
    };
    const Channel* found = nullptr;
    for (const Channel& channel : channels_) {
        const Action& action = *channel.action;
        const bool named = name.empty() ? action.control == Control::haptic : action.name == name;
        if (!named || action.type != VendorBindingType::haptic ||
            channel.hand.value_or(hand) != hand) {
            continue;
        }
        if (std::ranges::any_of(action.paths, in_hand)) {
            return &channel;
        }
        if (found == nullptr || !channel.hand) {
            found = &channel;
        }
    }
    return found;
}

void Controllers::vibrate(Hand hand, const Vibrate& vibration) const {
    const Channel* channel = haptic_channel(hand, vibration.action);
    if (channel == nullptr) {
        return;
    }
    auto info = blank<XrHapticActionInfo>();
    info.action = channel->action->handle.get();
    info.subactionPath = channel->path;
    if (vibration.seconds <= 0 || vibration.amplitude <= 0) {
        check(xrStopHapticFeedback(session_, &info), "xrStopHapticFeedback");
        return;
    }
    auto pulse = blank<XrHapticVibration>();
    pulse.duration = std::llround(std::min<double>(vibration.seconds, longest_vibration) * 1e9);
    pulse.frequency = vibration.frequency;
    pulse.amplitude = std::min(vibration.amplitude, 1.0F);
    check(xrApplyHapticFeedback(session_, &info, reinterpret_cast<XrHapticBaseHeader*>(&pulse)),
          "xrApplyHapticFeedback");
}

}  // namespace troupe::openxr
