#include "vendor_bindings.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::xr {
namespace {

/// OpenXR's length limits, excluding the terminating NUL.
constexpr std::size_t longest_name = 63;
constexpr std::size_t longest_path = 255;

bool is_name(std::string_view text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") ==
               std::string_view::npos &&
           text.find_first_not_of('.') != std::string_view::npos;
}

/// Splits a path at its slashes. Returns an empty list if `path` is not a valid OpenXR path.
std::vector<std::string_view> parts_of(std::string_view path) {
    std::vector<std::string_view> parts;
    for (std::string_view rest = path; !rest.empty();) {
        const std::string_view part = rest.substr(1, rest.find('/', 1) - 1);
        if (rest.front() != '/' || !is_name(part) || path.size() > longest_path) {
            return {};
        }
        parts.push_back(part);
        rest.remove_prefix(part.size() + 1);
    }
    return parts;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Returns `in_words`, which describes the `suited` types, or an empty string if `type` is suited.
std::string_view other_type(VendorBindingType type, std::initializer_list<VendorBindingType> suited,
                            std::string_view in_words) {
    return std::ranges::find(suited, type) == suited.end() ? in_words : "";
}

std::string_view other_type_for_name(VendorBindingType type, std::string_view name) {
    using enum VendorBindingType;
    if (is_one_of(name, {"primary", "secondary", "menu", "primary_touch", "secondary_touch",
                         "menu_touch", "thumbstick_touch", "trigger_touch", "squeeze_touch"})) {
        return other_type(type, {bool_}, "bool");
    }
    if (is_one_of(name, {"trigger", "squeeze"})) {
        return other_type(type, {bool_, float_}, "float or bool");
    }
    if (is_one_of(name, {"grip", "aim"})) {
        return other_type(type, {pose}, "pose");
    }
    if (name == "thumbstick") {
        return other_type(type, {bool_, vector}, "vector or bool");
    }
    return name == "haptic" ? other_type(type, {haptic}, "haptic") : "";
}

std::string_view other_type_for_path(VendorBindingType type, bool is_output,
                                     std::string_view last) {
    using enum VendorBindingType;
    if (is_output) {
        return other_type(type, {haptic}, "haptic");
    }
    if (is_one_of(last, {"pose", "grip", "aim"})) {
        return other_type(type, {pose}, "pose");
    }
    if (is_one_of(last, {"click", "touch", "value", "force", "x", "y", "twist"}) ||
        last.starts_with("dpad_")) {
        return other_type(type, {bool_, float_}, "bool or float");
    }
    if (type == haptic) {
        return "that of an input, since haptic needs a path with /output/";
    }
    if (is_one_of(last, {"joystick", "thumbstick", "trackball", "trackpad"})) {
        return other_type(type, {vector, bool_, float_}, "vector, bool or float");
    }
    if (is_one_of(last, {"a", "b", "menu", "select", "shoulder", "squeeze", "system", "thumbrest",
                         "trigger"})) {
        return other_type(type, {bool_, float_}, "bool or float");
    }
    return "";
}

std::string fault_in(const VendorBindingPath& pair, VendorBindingType type) {
    const std::vector<std::string_view> profile = parts_of(pair.profile);
    if (profile.size() < 3 || profile[0] != "interaction_profiles") {
        return fmt::format(R"("{}" is no profile; write one in lower case, like )"
                           R"("/interaction_profiles/oculus/touch_controller")",
                           pair.profile);
    }
    const std::vector<std::string_view> path = parts_of(pair.path);
    const auto side = std::ranges::find_if(
        path, [](std::string_view part) { return is_one_of(part, {"input", "output"}); });
    if (path.end() - side < 2 || side - path.begin() < 2 || path[0] != "user") {
        return fmt::format(R"("{}" is no control's path; write one in lower case, like )"
                           R"("/user/hand/right/input/a/click")",
                           pair.path);
    }
    const std::string_view other = other_type_for_path(type, *side == "output", path.back());
    return other.empty() ? ""
                         : fmt::format(R"(the type "{}" does not fit "{}"; it must be {})",
                                       Value{type}.text(), pair.path, other);
}

std::string fault_in(const VendorBinding& binding) {
    if (!is_name(binding.name) || binding.name.size() > longest_name) {
        return fmt::format("a name has 1 to {} lower-case letters, digits, '_', '-' and '.'",
                           longest_name);
    }
    if (const auto other = other_type_for_name(binding.type, binding.name); !other.empty()) {
        return fmt::format("it overrides the generic control, so its type must be {}", other);
    }
    for (const VendorBindingPath& pair : binding.paths) {
        if (std::string fault = fault_in(pair, binding.type); !fault.empty()) {
            return fault;
        }
    }
    return binding.paths.empty() ? R"(it has no "paths"; give it a "profile" and a "path")" : "";
}

}  // namespace

void check_bindings(std::span<const VendorBinding> bindings) {
    for (const VendorBinding& binding : bindings) {
        const std::string fault = &binding_named(bindings, binding.name) == &binding
                                      ? fault_in(binding)
                                      : R"(another has that name; list all its "paths" in one)";
        if (!fault.empty()) {
            throw Error{fmt::format(R"(the vendor binding "{}": {})", binding.name, fault)};
        }
    }
}

const VendorBinding& binding_named(std::span<const VendorBinding> bindings, std::string_view name) {
    if (const auto found = std::ranges::find(bindings, name, &VendorBinding::name);
        found != bindings.end()) {
        return *found;
    }
    std::string names;
    for (const VendorBinding& binding : bindings) {
        names += (names.empty() ? "" : ", ") + binding.name;
    }
    throw Error{fmt::format(R"(there is no vendor binding "{}"; xr.vendor_bindings has {})", name,
                            names.empty() ? "none" : names)};
}

Value value_of(const VendorBinding& binding, std::span<const ActionSample> actions,
               std::optional<Hand> hand) {
    const auto found = std::ranges::find_if(actions, [&](const ActionSample& action) {
        return action.name == binding.name && action.hand == hand;
    });
    const ActionSample action = found == actions.end() ? ActionSample{} : *found;
    switch (binding.type) {
    case VendorBindingType::bool_:
        return action.value.x != 0;
    case VendorBindingType::float_:
        return action.value.x;
    case VendorBindingType::vector:
        return action.value;
    case VendorBindingType::pose:
        return action.motion;
    default:
        return {};
    }
}

ActionSample action_from(const VendorBinding& binding, const Value& value,
                         std::optional<Hand> hand) {
    ActionSample action{.name = binding.name, .hand = hand};
    switch (binding.type) {
    case VendorBindingType::bool_:
        action.value.x = value.as<bool>() ? 1 : 0;
        break;
    case VendorBindingType::float_:
        action.value.x = value.as<float>();
        break;
    case VendorBindingType::vector:
        action.value = value.as<glm::vec2>();
        break;
    case VendorBindingType::pose:
        action.motion = value.as<XrMotion>();
        break;
    default:
        throw Error{fmt::format(R"("{}" is haptic, so it has no value)", binding.name)};
    }
    return action;
}

}  // namespace troupe::xr
