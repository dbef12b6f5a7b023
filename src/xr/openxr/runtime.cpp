#include "runtime.hpp"

#include "profiles.hpp"
#include "xr/headset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe::openxr {
namespace {

using Names = std::set<std::string, std::less<>>;

void require_runtime(XrResult result) {
    if (XR_FAILED(result)) {
        throw xr::NoHeadset{fmt::format(
            "no OpenXR runtime answers ({}): install and start one, such as Monado or SteamVR, or "
            "name its manifest in XR_RUNTIME_JSON",
            name_of(result))};
    }
}

Names offered_extensions() {
    std::uint32_t count = 0;
    require_runtime(xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr));
    std::vector offered(count, blank<XrExtensionProperties>());
    require_runtime(xrEnumerateInstanceExtensionProperties(nullptr, count, &count, offered.data()));
    Names names;
    for (const XrExtensionProperties& extension : offered) {
        names.emplace(extension.extensionName);
    }
    return names;
}

Names extensions_of_mode(XrMode mode, const Names& offered) {
    if (mode == XrMode::display) {
        if (!offered.contains(XR_KHR_OPENGL_ENABLE_EXTENSION_NAME)) {
            throw xr::NoHeadset{
                "the OpenXR runtime cannot show OpenGL's pictures (it lacks XR_KHR_opengl_enable): "
                "use one that can, such as Monado or SteamVR"};
        }
        return {XR_KHR_OPENGL_ENABLE_EXTENSION_NAME, XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
                egl_extension};
    }
    for (const char* needed :
         {XR_MND_HEADLESS_EXTENSION_NAME, XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME}) {
        if (!offered.contains(needed)) {
            throw Error{fmt::format(
                R"(the XR mode "tracking_only" needs headless sessions, and the OpenXR runtime )"
                R"(lacks {}: set "mode" to "display", or use a runtime that has it, such as Monado)",
                needed)};
        }
    }
    return {XR_MND_HEADLESS_EXTENSION_NAME, XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME};
}

std::vector<std::string> choose_extensions(const Xr& settings) {
    const Names offered = offered_extensions();
    Names wanted = extensions_of_mode(settings.mode, offered);
    wanted.insert({XR_EXT_HAND_TRACKING_EXTENSION_NAME, local_floor_extension});
    if (settings.generic_controllers) {
        for (const Profile& profile : generic_profiles()) {
            wanted.emplace(extension_of_profile(profile.name));
        }
    }
    for (const VendorBinding& binding : settings.vendor_bindings()) {
        for (const VendorBindingPath& path : binding.paths) {
            wanted.emplace(extension_of_profile(path.profile));
            wanted.emplace(extension_of_path(path.path));
        }
    }
    std::vector<std::string> chosen;
    std::ranges::set_intersection(wanted, offered, std::back_inserter(chosen));
    return chosen;
}

}  // namespace

Runtime::Runtime(const Xr& settings) : extensions_{choose_extensions(settings)} {
    std::vector<const char*> names(extensions_.size());
    std::ranges::transform(extensions_, names.begin(), &std::string::c_str);

    auto info = blank<XrInstanceCreateInfo>();
    copy_text("Troupe", info.applicationInfo.applicationName);
    copy_text("Troupe", info.applicationInfo.engineName);
    // Newer headers would ask for 1.1, which a 1.0 runtime refuses.
    info.applicationInfo.apiVersion =
        XR_MAKE_VERSION(1, 0, XR_VERSION_PATCH(XR_CURRENT_API_VERSION));
    info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
    info.enabledExtensionNames = names.data();
    XrInstance made = XR_NULL_HANDLE;
    require_runtime(xrCreateInstance(&info, &made));
    instance_ = {made, xrDestroyInstance};

    if (settings.mode == XrMode::tracking_only) {
        convert_time_ =
            function<PFN_xrConvertTimespecTimeToTimeKHR>("xrConvertTimespecTimeToTimeKHR");
    }
}

bool Runtime::has(std::string_view extension) const {
    return std::ranges::find(extensions_, extension) != extensions_.end();
}

std::optional<XrPath> Runtime::path(const std::string& text) const {
    XrPath path = XR_NULL_PATH;
    const XrResult result = xrStringToPath(instance(), text.c_str(), &path);
    if (result == XR_ERROR_PATH_FORMAT_INVALID) {
        return std::nullopt;
    }
    check(result, "xrStringToPath");
    return path;
}

std::string Runtime::text(XrPath path) const {
    return enumerate<char>("xrPathToString", xrPathToString, instance(), path).data();
}

XrTime Runtime::now() const {
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    XrTime time = 0;
    check(convert_time_(instance(), &clock, &time), "xrConvertTimespecTimeToTimeKHR");
    return time;
}

}  // namespace troupe::openxr
