#pragma once

// What OpenXR's controllers have, and which part of the generic controller each part becomes.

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
    /// Of its action, and of a vendor binding that takes its place.
    std::string_view name;
    VendorBindingType type;
};

[[nodiscard]] TROUPE_API std::span<const GenericControl> generic_controls();
/// The one whose place it takes. "thumbstick" is the axes if it is a vector, and else the click.
[[nodiscard]] TROUPE_API std::optional<Control> control_of(const VendorBinding& binding);

struct Source {
    Control control;
    /// Below the hand's path.
    std::string_view path;
    /// With none, both have it.
    std::optional<Hand> hand{};
};

struct Profile {
    std::string_view name;
    std::vector<Source> sources;
};

[[nodiscard]] TROUPE_API std::span<const Profile> generic_profiles();

/// What stands for that version of OpenXR, where an extension's name is expected.
inline constexpr std::string_view version_1_1 = "OpenXR 1.1";

/// Each is empty if none is known to be needed.
[[nodiscard]] TROUPE_API std::string_view extension_of_profile(std::string_view profile);
[[nodiscard]] TROUPE_API std::string_view extension_of_path(std::string_view path);

[[nodiscard]] std::string path_of(Hand hand);
[[nodiscard]] TROUPE_API std::optional<Hand> hand_in(std::string_view path);

}  // namespace troupe::openxr
