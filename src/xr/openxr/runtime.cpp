#include "openxr/runtime.hpp"

#include "profiles.hpp"
#include "xr/headset.hpp"

#include <troupe/core/world.hpp>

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

/// The result includes `version_1_1` whenever a binding needs it, because only creating an instance
/// shows whether the runtime supports that version.
std::vector<std::string> choose_extensions(const Xr& settings) {
    Names offered = offered_extensions();
    offered.emplace(version_1_1);
    Names wanted = extensions_of_mode(settings.mode, offered);
    wanted.insert({XR_EXT_HAND_TRACKING_EXTENSION_NAME, local_floor_extension});
    if (settings.mode == XrMode::display && settings.blend == XrBlend::ar) {
        wanted.emplace(XR_FB_PASSTHROUGH_EXTENSION_NAME);
    }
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
    if (wanted.contains("XR_EXT_dpad_binding")) {
        wanted.emplace("XR_KHR_binding_modification");
    }
    std::vector<std::string> chosen;
    std::ranges::set_intersection(wanted, offered, std::back_inserter(chosen));
    return chosen;
}

}  // namespace

XrInstanceCreateInfo instance_info() {
    auto info = blank<XrInstanceCreateInfo>();
    copy_text("Troupe", info.applicationInfo.applicationName);
    copy_text("Troupe", info.applicationInfo.engineName);
    info.applicationInfo.apiVersion = XR_MAKE_VERSION(1, 0, 0);
    return info;
}

Runtime::Runtime(const Xr& settings)
    : world_{settings.world()}, extensions_{choose_extensions(settings)} {
    const bool wants_1_1 = std::erase(extensions_, version_1_1) > 0;
    std::vector<const char*> names(extensions_.size());
    std::ranges::transform(extensions_, names.begin(), &std::string::c_str);

    auto info = instance_info();
    info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
    info.enabledExtensionNames = names.data();
    XrInstance made = XR_NULL_HANDLE;
    const auto create_version = [&](int minor) {
        info.applicationInfo.apiVersion = XR_MAKE_VERSION(1, minor, 0);
        return xrCreateInstance(&info, &made);
    };
    // A loader or a runtime of OpenXR 1.0 refuses 1.1.
    if (wants_1_1 && XR_SUCCEEDED(create_version(1))) {
        extensions_.emplace_back(version_1_1);
    } else {
        require_runtime(create_version(0));
    }
    instance_ = {made, xrDestroyInstance};

    if (settings.mode == XrMode::tracking_only) {
        convert_time_ =
            function<PFN_xrConvertTimespecTimeToTimeKHR>("xrConvertTimespecTimeToTimeKHR");
    }
}

bool Runtime::has(std::string_view extension) const {
    return std::ranges::find(extensions_, extension) != extensions_.end();
}

bool Runtime::attempt(std::string_view lost, const std::function<void()>& work) const {
    try {
        work();
        return true;
    } catch (const xr::NoHeadset& failure) {
        if (const auto [warning, is_new] =
                warnings_.insert(fmt::format("{}; XR goes on without {}", failure.what(), lost));
            is_new) {
            world_.log(Severity::warning, *warning);
        }
        return false;
    }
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
