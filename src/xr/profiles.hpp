#pragma once

// Maps the controls of OpenXR's interaction profiles to the generic controller.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>
#include <troupe/xr/settings.hpp>

#include <span>
#include <string_view>

namespace troupe::openxr {

// clang-format off
/// The buttons, and then their touches, are in the order of `ControllerButton`.
enum class Control : std::uint8_t {
    primary, secondary, menu, thumbstick, trigger, squeeze,
    primary_touch, secondary_touch, menu_touch, thumbstick_touch, trigger_touch, squeeze_touch,
    thumbstick_axes, grip, aim, haptic,
};
// clang-format on

struct GenericControl {
    Control control;
    /// The name of the control's action, and of a vendor binding that overrides the control.
    std::string_view name;
    VendorBindingType type;
};

[[nodiscard]] TROUPE_API std::span<const GenericControl> generic_controls();
/// Returns the generic control that the binding overrides, if any. "thumbstick" means the axes if
/// the binding is a vector, and the click otherwise.
[[nodiscard]] TROUPE_API std::optional<Control> control_of(const VendorBinding& binding);

struct Source {
    Control control;
    /// Relative to the hand's path.
    std::string_view path;
    /// If empty, both hands have this control.
    std::optional<Hand> hand{};
};

struct Profile {
    std::string_view name;
    std::vector<Source> sources;
};

[[nodiscard]] TROUPE_API std::span<const Profile> generic_profiles();

/// The profile of a bare hand, whose gestures the runtime recognises.
inline constexpr std::string_view hand_profile = "/interaction_profiles/ext/hand_interaction_ext";

/// A pseudo-extension name that stands for OpenXR 1.1.
inline constexpr std::string_view version_1_1 = "OpenXR 1.1";

/// Each returns the required extension, or an empty string if no extension is known to be needed.
[[nodiscard]] TROUPE_API std::string_view extension_of_profile(std::string_view profile);
[[nodiscard]] TROUPE_API std::string_view extension_of_path(std::string_view path);

[[nodiscard]] TROUPE_API std::string path_of(Hand hand);
[[nodiscard]] TROUPE_API std::optional<Hand> hand_in(std::string_view path);

}  // namespace troupe::openxr
