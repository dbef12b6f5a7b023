#include "profiles.hpp"

#include <algorithm>
#include <array>

namespace troupe::openxr {
namespace {

using enum Control;
using Sources = std::vector<Source>;

constexpr std::string_view profile_prefix = "/interaction_profiles/";

constexpr std::array<GenericControl, 16> controls{{
    {primary, "primary", VendorBindingType::bool_},
    {secondary, "secondary", VendorBindingType::bool_},
    {menu, "menu", VendorBindingType::bool_},
    {thumbstick, "thumbstick", VendorBindingType::bool_},
    {trigger, "trigger", VendorBindingType::float_},
    {squeeze, "squeeze", VendorBindingType::float_},
    {primary_touch, "primary_touch", VendorBindingType::bool_},
    {secondary_touch, "secondary_touch", VendorBindingType::bool_},
    {menu_touch, "menu_touch", VendorBindingType::bool_},
    {thumbstick_touch, "thumbstick_touch", VendorBindingType::bool_},
    {trigger_touch, "trigger_touch", VendorBindingType::bool_},
    {squeeze_touch, "squeeze_touch", VendorBindingType::bool_},
    {thumbstick_axes, "thumbstick_axes", VendorBindingType::vector},
    {grip, "grip", VendorBindingType::pose},
    {aim, "aim", VendorBindingType::pose},
    {haptic, "haptic", VendorBindingType::haptic},
}};

using Need = std::pair<std::string_view, std::string_view>;

constexpr auto profile_extensions = std::to_array<Need>({
    {"bytedance/pico4_controller", "XR_BD_controller_interaction"},
    {"bytedance/pico_g3_controller", "XR_BD_controller_interaction"},
    {"bytedance/pico_neo3_controller", "XR_BD_controller_interaction"},
    {"bytedance/pico_ultra_controller_bd", "XR_BD_ultra_controller_interaction"},
    {"ext/eye_gaze_interaction", "XR_EXT_eye_gaze_interaction"},
    {"ext/hand_interaction_ext", "XR_EXT_hand_interaction"},
    {"facebook/touch_controller_pro", "XR_FB_touch_controller_pro"},
    {"hp/mixed_reality_controller", "XR_EXT_hp_mixed_reality_controller"},
    {"htc/hand_interaction", "XR_HTC_hand_interaction"},
    {"htc/vive_cosmos_controller", "XR_HTC_vive_cosmos_controller_interaction"},
    {"htc/vive_focus3_controller", "XR_HTC_vive_focus3_controller_interaction"},
    {"htc/vive_tracker_htcx", "XR_HTCX_vive_tracker_interaction"},
    {"htc/vive_wrist_tracker", "XR_HTC_vive_wrist_tracker_interaction"},
    {"huawei/controller", "XR_HUAWEI_controller_interaction"},
    {"khr/generic_controller", "XR_KHR_generic_controller"},
    {"logitech/mx_ink_stylus_logitech", "XR_LOGITECH_mx_ink_stylus_interaction"},
    {"meta/touch_controller_plus", "XR_META_touch_controller_plus"},
    {"meta/touch_controller_quest_1_rift_s", version_1_1},
    {"meta/touch_controller_quest_2", version_1_1},
    {"meta/touch_controller_rift_cv1", version_1_1},
    {"meta/touch_plus_controller", version_1_1},
    {"meta/touch_pro_controller", version_1_1},
    {"microsoft/hand_interaction", "XR_MSFT_hand_interaction"},
    {"ml/ml2_controller", "XR_ML_ml2_controller_interaction"},
    {"oppo/mr_controller_oppo", "XR_OPPO_controller_interaction"},
    {"samsung/odyssey_controller", "XR_EXT_samsung_odyssey_controller"},
    {"varjo/xr-4_controller", "XR_VARJO_xr4_controller_interaction"},
    {"yvr/touch_controller_yvr", "XR_YVR_controller_interaction"},
});

constexpr auto part_extensions = std::to_array<Need>({
    {"/grip_surface", version_1_1},
    {"/joystick/dpad_", "XR_EXT_dpad_binding"},
    {"/thumbstick/dpad_", "XR_EXT_dpad_binding"},
    {"/thumbstick_left/dpad_", "XR_EXT_dpad_binding"},
    {"/thumbstick_right/dpad_", "XR_EXT_dpad_binding"},
    {"/trackpad/dpad_", "XR_EXT_dpad_binding"},
    {"/palm_ext", "XR_EXT_palm_pose"},
    {"/pinch_ext", "XR_EXT_hand_interaction"},
    {"/poke_ext", "XR_EXT_hand_interaction"},
});

/// Builds a profile from `groups` and the grip, aim and haptic paths that every controller has.
Profile profile(std::string_view name, std::initializer_list<Sources> groups) {
    Sources all{{grip, "/input/grip/pose"}, {aim, "/input/aim/pose"}, {haptic, "/output/haptic"}};
    for (const Sources& group : groups) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return {name, std::move(all)};
}

std::vector<Profile> make_profiles() {
    const Sources xyab{{primary, "/input/x/click", Hand::left},
                       {secondary, "/input/y/click", Hand::left},
                       {primary, "/input/a/click", Hand::right},
                       {secondary, "/input/b/click", Hand::right}};
    const Sources xyab_touches{{primary_touch, "/input/x/touch", Hand::left},
                               {secondary_touch, "/input/y/touch", Hand::left},
                               {primary_touch, "/input/a/touch", Hand::right},
                               {secondary_touch, "/input/b/touch", Hand::right}};
    const Sources ab{{primary, "/input/a/click"},
                     {secondary, "/input/b/click"},
                     {primary_touch, "/input/a/touch"},
                     {secondary_touch, "/input/b/touch"}};
    const Sources stick{{thumbstick, "/input/thumbstick/click"},
                        {thumbstick_axes, "/input/thumbstick"}};
    const Sources pad_as_stick{{thumbstick, "/input/trackpad/click"},
                               {thumbstick_axes, "/input/trackpad"},
                               {thumbstick_touch, "/input/trackpad/touch"}};
    const Sources pad_as_primary{{primary, "/input/trackpad/click"},
                                 {primary_touch, "/input/trackpad/touch"}};
    const Source stick_touch{thumbstick_touch, "/input/thumbstick/touch"};
    const Sources touches{stick_touch, {trigger_touch, "/input/trigger/touch"}};
    const Sources analogue{{trigger, "/input/trigger/value"}, {squeeze, "/input/squeeze/value"}};
    const Sources clicky{{trigger, "/input/trigger/value"}, {squeeze, "/input/squeeze/click"}};
    const Sources menus{{menu, "/input/menu/click"}};
    const Sources left_menu{{menu, "/input/menu/click", Hand::left}};
    return {
        profile("/interaction_profiles/khr/simple_controller",
                {menus, {{trigger, "/input/select/click"}}}),
        profile("/interaction_profiles/oculus/touch_controller",
                {xyab, xyab_touches, left_menu, stick, touches, analogue}),
        profile("/interaction_profiles/valve/index_controller", {ab, stick, touches, analogue}),
        profile("/interaction_profiles/htc/vive_controller", {menus, pad_as_stick, clicky}),
        profile("/interaction_profiles/microsoft/motion_controller",
                {pad_as_primary, menus, stick, clicky}),
        profile("/interaction_profiles/hp/mixed_reality_controller",
                {xyab, menus, stick, analogue}),
        profile("/interaction_profiles/htc/vive_cosmos_controller",
                {xyab, left_menu, stick, {stick_touch}, clicky}),
        profile("/interaction_profiles/bytedance/pico_neo3_controller",
                {xyab, xyab_touches, menus, stick, touches, analogue}),
        profile("/interaction_profiles/bytedance/pico4_controller",
                {xyab, xyab_touches, left_menu, stick, touches, analogue}),
        {hand_profile,
         {{grip, "/input/grip/pose"},
          {aim, "/input/aim/pose"},
          {trigger, "/input/pinch_ext/value"},
          {squeeze, "/input/grasp_ext/value"}}},
    };
}

}  // namespace

std::span<const GenericControl> generic_controls() {
    return controls;
}

std::optional<Control> control_of(const VendorBinding& binding) {
    if (binding.name == "thumbstick" && binding.type == VendorBindingType::vector) {
        return thumbstick_axes;
    }
    const auto* const found = std::ranges::find(controls, binding.name, &GenericControl::name);
    if (found == controls.end() || found->control == thumbstick_axes) {
        return std::nullopt;
    }
    return found->control;
}

std::span<const Profile> generic_profiles() {
    static const std::vector<Profile> profiles = make_profiles();
    return profiles;
}

std::string_view extension_of_profile(std::string_view profile) {
    for (const auto& [name, extension] : profile_extensions) {
        if (profile.starts_with(profile_prefix) && profile.substr(profile_prefix.size()) == name) {
            return extension;
        }
    }
    return {};
}

std::string_view extension_of_path(std::string_view path) {
    for (const auto& [part, extension] : part_extensions) {
        if (path.find(part) != std::string_view::npos) {
            return extension;
        }
    }
    return {};
}

std::string path_of(Hand hand) {
    return hand == Hand::left ? "/user/hand/left" : "/user/hand/right";
}

std::optional<Hand> hand_in(std::string_view path) {
    for (const Hand hand : {Hand::left, Hand::right}) {
        if (path.starts_with(path_of(hand) + '/')) {
            return hand;
        }
    }
    return std::nullopt;
}

}  // namespace troupe::openxr
