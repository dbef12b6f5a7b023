#include "openxr/device.hpp"

#include "xr/headset.hpp"

#include <algorithm>

namespace troupe::openxr {
namespace {

std::optional<XrSystemId> find_system(XrInstance instance, bool hand_held) {
    auto info = blank<XrSystemGetInfo>();
    info.formFactor =
        hand_held ? XR_FORM_FACTOR_HANDHELD_DISPLAY : XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY;
    XrSystemId system = XR_NULL_SYSTEM_ID;
    const XrResult result = xrGetSystem(instance, &info, &system);
    if (result == XR_ERROR_FORM_FACTOR_UNSUPPORTED || result == XR_ERROR_FORM_FACTOR_UNAVAILABLE) {
        return std::nullopt;
    }
    check(result, "xrGetSystem");
    return system;
}

XrSystemId choose_system(const Runtime& runtime, XrViewer viewer, World& world) {
    const bool hand_held = viewer == XrViewer::hand_held;
    if (const auto preferred = find_system(runtime.instance(), hand_held)) {
        return *preferred;
    }
    const auto other = find_system(runtime.instance(), !hand_held);
    if (!other) {
        throw xr::NoHeadset{"the OpenXR runtime has no device: connect a headset, and turn it on"};
    }
    world.log(Severity::info, hand_held
                                  ? "there is no hand-held viewer, so a head-mounted one is used"
                                  : "there is no head-mounted viewer, so a hand-held one is used");
    return *other;
}

std::optional<XrViewConfigurationType> choose_views(const Runtime& runtime, XrSystemId system) {
    for (const auto type : enumerate<XrViewConfigurationType>("xrEnumerateViewConfigurations",
                                                              xrEnumerateViewConfigurations,
                                                              runtime.instance(), system)) {
        if (type == XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO ||
            type == XR_VIEW_CONFIGURATION_TYPE_PRIMARY_MONO) {
            return type;
        }
    }
    return std::nullopt;
}

template <class Properties>
Properties properties_of(const Runtime& runtime, XrSystemId system, std::string_view feature) {
    auto wanted = blank<Properties>();
    auto properties = blank<XrSystemProperties>();
    properties.next = &wanted;
    return runtime.attempt(feature,
                           [&] {
                               check(xrGetSystemProperties(runtime.instance(), system, &properties),
                                     "xrGetSystemProperties");
                           })
               ? wanted
               : blank<Properties>();
}

bool has_passthrough(const Runtime& runtime, XrSystemId system) {
    return runtime.has(XR_FB_PASSTHROUGH_EXTENSION_NAME) &&
           properties_of<XrSystemPassthroughPropertiesFB>(runtime, system, "pass-through")
                   .supportsPassthrough != XR_FALSE;
}

XrEnvironmentBlendMode choose_blend(const Runtime& runtime, const Device& device, XrBlend wanted,
                                    World& world) {
    const auto offered = enumerate<XrEnvironmentBlendMode>(
        "xrEnumerateEnvironmentBlendModes", xrEnumerateEnvironmentBlendModes, runtime.instance(),
        device.system, device.views);
    const auto opaque = [](auto mode) { return mode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE; };
    if (wanted == XrBlend::vr && std::ranges::any_of(offered, opaque)) {
        return XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    }
    const auto see_through = std::ranges::find_if_not(offered, opaque);
    if (see_through == offered.end()) {
        if (has_passthrough(runtime, device.system)) {
            return XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
        }
        throw Error{R"(the scene demands AR, and the device has no pass-through: set "blend" to )"
                    R"("vr", or turn pass-through on in the OpenXR runtime)"};
    }
    if (wanted == XrBlend::vr) {
        world.log(Severity::info, "the device cannot hide the room, so AR takes the place of VR");
    }
    return *see_through;
}

bool tracks_hands(const Runtime& runtime, XrSystemId system) {
    return runtime.has(XR_EXT_HAND_TRACKING_EXTENSION_NAME) &&
           properties_of<XrSystemHandTrackingPropertiesEXT>(runtime, system, "tracked hands")
                   .supportsHandTracking != XR_FALSE;
}

}  // namespace

bool is_device_present() {
    const auto info = instance_info();
    XrInstance made = XR_NULL_HANDLE;
    if (XR_FAILED(xrCreateInstance(&info, &made))) {
        return false;
    }
    const Handle<XrInstance> instance{made, xrDestroyInstance};
    try {
        return find_system(made, false) || find_system(made, true);
    } catch (const Error&) {
        return false;
    }
}

Device choose_device(const Runtime& runtime, const Xr& settings, World& world) {
    Device device{.system = choose_system(runtime, settings.viewer, world)};
    device.tracks_hands = tracks_hands(runtime, device.system);
    const auto views = choose_views(runtime, device.system);
    device.views = views.value_or(device.views);
    if (settings.mode == XrMode::display) {
        if (!views) {
            throw xr::NoHeadset{"the OpenXR device has neither one view nor two"};
        }
        device.blend = choose_blend(runtime, device, settings.blend, world);
        device.needs_passthrough = settings.blend == XrBlend::ar && !device.shows_room();
    }
    return device;
}

}  // namespace troupe::openxr
