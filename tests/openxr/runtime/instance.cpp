// The instance, its paths, and what the system says of itself.

#include "calls.hpp"

#include <cstdio>
#include <sstream>

namespace test_runtime {
namespace {

const std::map<std::string, XrEnvironmentBlendMode> blend_modes{
    {"opaque", XR_ENVIRONMENT_BLEND_MODE_OPAQUE},
    {"additive", XR_ENVIRONMENT_BLEND_MODE_ADDITIVE},
    {"alpha_blend", XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND},
};

void write(std::span<char> buffer, const std::string& text) {
    std::snprintf(buffer.data(), buffer.size(), "%s", text.c_str());
}

XrResult list_extensions(const char* /*layer*/, std::uint32_t capacity, std::uint32_t* count,
                         XrExtensionProperties* items) {
    const Json& names = runtime().script.device("extensions");
    std::size_t index = 0;
    for (XrExtensionProperties& item : room_for(names.size(), capacity, count, items)) {
        write(item.extensionName, names.at(index++));
        item.extensionVersion = 1;
    }
    return XR_SUCCESS;
}

XrResult create_instance(const XrInstanceCreateInfo* info, XrInstance* instance) {
    Runtime& state = runtime();
    require(state.instance == nullptr, XR_ERROR_LIMIT_REACHED, Rule::other, "a second instance");
    require(info->applicationInfo.applicationName[0] != 0, XR_ERROR_NAME_INVALID, Rule::other,
            "the application has no name");
    state.extensions.clear();
    if (XR_VERSION_MINOR(info->applicationInfo.apiVersion) > 0) {
        if (!state.script.offers("quirks", "has_1_1")) {
            return XR_ERROR_API_VERSION_UNSUPPORTED;
        }
        state.extensions.insert("OpenXR 1.1");
    }
    for (const char* name : std::span{info->enabledExtensionNames, info->enabledExtensionCount}) {
        require(state.script.offers("extensions", name), XR_ERROR_EXTENSION_NOT_PRESENT,
                Rule::other, name);
        state.extensions.insert(name);
    }
    require(!state.extensions.contains("XR_EXT_dpad_binding") ||
                state.extensions.contains("XR_KHR_binding_modification"),
            XR_ERROR_VALIDATION_FAILURE, Rule::other,
            "XR_EXT_dpad_binding needs another extension");
    *instance = state.instance = new_handle<XrInstance>();
    note("instance", {{"extensions", state.extensions}});
    return XR_SUCCESS;
}

XrResult destroy_instance(XrInstance /*instance*/) {
    forget_session();
    note("instance_destroyed");
    runtime() = {};
    return XR_SUCCESS;
}

XrResult describe_instance(XrInstance /*instance*/, XrInstanceProperties* properties) {
    write(properties->runtimeName, "Troupe's test runtime");
    properties->runtimeVersion = XR_MAKE_VERSION(1, 0, 0);
    return XR_SUCCESS;
}

XrResult name_result(XrInstance /*instance*/, XrResult result, char* buffer) {
    write({buffer, XR_MAX_RESULT_STRING_SIZE}, name_of(result));
    return XR_SUCCESS;
}

XrResult name_structure(XrInstance /*instance*/, XrStructureType type, char* buffer) {
    write({buffer, XR_MAX_STRUCTURE_NAME_SIZE},
          "XR_UNKNOWN_STRUCTURE_TYPE_" + std::to_string(type));
    return XR_SUCCESS;
}

XrResult string_to_path(XrInstance /*instance*/, const char* characters, XrPath* path) {
    const std::string text = characters;
    bool sound = text.starts_with('/') && !text.ends_with('/') && text.size() < XR_MAX_PATH_LENGTH;
    std::istringstream levels{sound ? text.substr(1) : ""};
    for (std::string level; std::getline(levels, level, '/');) {
        sound = sound && is_name(level);
    }
    require(sound, XR_ERROR_PATH_FORMAT_INVALID, Rule::paths, text);
    *path = path_of(text);
    return XR_SUCCESS;
}

XrResult path_to_string(XrInstance /*instance*/, XrPath path, std::uint32_t capacity,
                        std::uint32_t* count, char* buffer) {
    const std::string& text = text_of(path);
    write(room_for(text.size() + 1, capacity, count, buffer), text);
    return XR_SUCCESS;
}

XrResult get_system(XrInstance /*instance*/, const XrSystemGetInfo* info, XrSystemId* system) {
    const std::string wanted =
        info->formFactor == XR_FORM_FACTOR_HANDHELD_DISPLAY ? "hand_held" : "head_mounted";
    if (!runtime().script.offers("form_factors", wanted)) {
        return XR_ERROR_FORM_FACTOR_UNSUPPORTED;
    }
    if (runtime().script.device("plugged_in") == false) {
        return XR_ERROR_FORM_FACTOR_UNAVAILABLE;
    }
    runtime().form_factor = wanted;
    *system = system_id;
    return XR_SUCCESS;
}

XrResult describe_system(XrInstance /*instance*/, XrSystemId system,
                         XrSystemProperties* properties) {
    require_system(system);
    properties->systemId = system;
    properties->vendorId = 0;
    write(properties->systemName, "A scripted device");
    properties->graphicsProperties = {4096, 4096, XR_MIN_COMPOSITION_LAYERS_SUPPORTED};
    properties->trackingProperties = {XR_TRUE, XR_TRUE};
    if (auto* hands = chained<XrSystemHandTrackingPropertiesEXT>(properties->next)) {
        hands->supportsHandTracking = runtime().script.device("tracks_hands") == true;
    }
    if (auto* cameras = chained<XrSystemPassthroughPropertiesFB>(properties->next)) {
        cameras->supportsPassthrough = runtime().script.device("has_cameras") == true;
    }
    return XR_SUCCESS;
}

XrResult list_configurations(XrInstance /*instance*/, XrSystemId system, std::uint32_t capacity,
                             std::uint32_t* count, XrViewConfigurationType* items) {
    require_system(system);
    return enumerate({runtime().view_configuration()}, capacity, count, items);
}

XrResult list_views(XrInstance /*instance*/, XrSystemId system, XrViewConfigurationType type,
                    std::uint32_t capacity, std::uint32_t* count, XrViewConfigurationView* items) {
    require_system(system);
    require_views(type);
    const Json& size = runtime().script.device("size");
    for (XrViewConfigurationView& view : room_for(runtime().view_count(), capacity, count, items)) {
        view = {view.type, view.next, size.at(0), 4096, size.at(1), 4096, 1, 1};
    }
    return XR_SUCCESS;
}

XrResult list_blend_modes(XrInstance /*instance*/, XrSystemId system, XrViewConfigurationType type,
                          std::uint32_t capacity, std::uint32_t* count,
                          XrEnvironmentBlendMode* items) {
    require_system(system);
    require_views(type);
    std::vector<XrEnvironmentBlendMode> modes;
    for (const Json& name : runtime().script.device("blend_modes")) {
        modes.push_back(blend_modes.at(name));
    }
    return enumerate(modes, capacity, count, items);
}

XrResult get_requirements(XrInstance /*instance*/, XrSystemId system,
                          XrGraphicsRequirementsOpenGLKHR* requirements) {
    require_system(system);
    const auto [major, minor] = runtime().script.device("least_gl").get<std::array<int, 2>>();
    requirements->minApiVersionSupported = XR_MAKE_VERSION(major, minor, 0);
    requirements->maxApiVersionSupported = XR_MAKE_VERSION(4, 6, 0);
    runtime().asked_requirements = true;
    return XR_SUCCESS;
}

/// Whatever the system's clock says, it is now the time of the script's frame.
XrResult convert_time(XrInstance /*instance*/, const timespec* /*clock*/, XrTime* time) {
    *time = runtime().script.time_of(runtime().frame);
    return XR_SUCCESS;
}

}  // namespace

bool is_name(const std::string& text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string::npos &&
           text.find_first_not_of('.') != std::string::npos;
}

XrPath path_of(const std::string& text) {
    auto& paths = runtime().paths;
    const auto index = static_cast<XrPath>(std::ranges::find(paths, text) - paths.begin());
    if (index == paths.size()) {
        paths.push_back(text);
    }
    return index + 1;
}

const std::string& text_of(XrPath path) {
    require(path != XR_NULL_PATH && path <= runtime().paths.size(), XR_ERROR_PATH_INVALID,
            Rule::paths, "a path that xrStringToPath never gave");
    return runtime().paths.at(path - 1);
}

void require_system(XrSystemId system) {
    require(system == system_id, XR_ERROR_SYSTEM_INVALID, Rule::other, "no such system");
}

void require_views(XrViewConfigurationType type) {
    require(type == runtime().view_configuration(), XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED,
            Rule::other, "the system lacks this view configuration");
}

std::string name_of(XrEnvironmentBlendMode mode) {
    for (const auto& [name, known] : blend_modes) {
        if (known == mode) {
            return name;
        }
    }
    return "unknown";
}

std::vector<Function> instance_functions() {
    return {
        OFFER(xrEnumerateInstanceExtensionProperties, list_extensions),
        OFFER(xrCreateInstance, create_instance),
        OFFER(xrDestroyInstance, destroy_instance),
        OFFER(xrGetInstanceProperties, describe_instance),
        OFFER(xrResultToString, name_result),
        OFFER(xrStructureTypeToString, name_structure),
        OFFER(xrStringToPath, string_to_path),
        OFFER(xrPathToString, path_to_string),
        OFFER(xrGetSystem, get_system),
        OFFER(xrGetSystemProperties, describe_system),
        OFFER(xrEnumerateViewConfigurations, list_configurations),
        OFFER(xrEnumerateViewConfigurationViews, list_views),
        OFFER(xrEnumerateEnvironmentBlendModes, list_blend_modes),
        OFFER(xrGetOpenGLGraphicsRequirementsKHR, get_requirements, "XR_KHR_opengl_enable"),
        OFFER(xrConvertTimespecTimeToTimeKHR, convert_time, "XR_KHR_convert_timespec_time"),
    };
}

}  // namespace test_runtime
