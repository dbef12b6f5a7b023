#include "openxr/actions.hpp"

#include "openxr/suggestions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::openxr {
namespace {

XrActionType action_type(VendorBindingType type) {
    constexpr std::array types{XR_ACTION_TYPE_BOOLEAN_INPUT, XR_ACTION_TYPE_FLOAT_INPUT,
                               XR_ACTION_TYPE_VECTOR2F_INPUT, XR_ACTION_TYPE_POSE_INPUT,
                               XR_ACTION_TYPE_VIBRATION_OUTPUT};
    return types.at(static_cast<std::size_t>(type));
}

/// Returns the extension that the profile needs if the runtime lacks it, or else an empty string.
std::string_view missing_for(const Runtime& runtime, std::string_view profile) {
    const std::string_view extension = extension_of_profile(profile);
    return runtime.has(extension) ? std::string_view{} : extension;
}

bool is_overridden(const Xr& settings, Control control, std::string_view profile, Hand hand) {
    return std::ranges::any_of(settings.vendor_bindings(), [&](const VendorBinding& binding) {
        return control_of(binding) == control &&
               std::ranges::any_of(binding.paths, [&](const VendorBindingPath& path) {
                   return path.profile == profile && hand_in(path.path) == hand;
               });
    });
}

}  // namespace

bool Action::is_on(std::optional<Hand> hand) const {
    return std::ranges::any_of(
        paths, [&](const VendorBindingPath& path) { return hand_in(path.path) == hand; });
}

Actions::Actions(const Runtime& runtime, const Xr& settings, World& world)
    : runtime_{runtime},
      hands_{runtime.path(path_of(Hand::left)).value(),
             runtime.path(path_of(Hand::right)).value()} {
    if (settings.generic_controllers) {
        for (const GenericControl& generic : generic_controls()) {
            add_generic(generic, settings);
        }
    }
    for (const VendorBinding& binding : settings.vendor_bindings()) {
        add_vendor(binding, world);
    }
    suggest_bindings(runtime, actions_, world);
}

std::vector<XrActionSet> Actions::sets() const {
    std::vector<XrActionSet> handles;
    handles.reserve(sets_.size());
    for (const auto& [name, set] : sets_) {
        handles.push_back(set.get());
    }
    return handles;
}

XrPath Actions::path_of_hand(std::optional<Hand> hand) const {
    return hand ? hands_.at(static_cast<std::size_t>(*hand)) : XR_NULL_PATH;
}

void Actions::add_generic(const GenericControl& generic, const Xr& settings) {
    std::vector<VendorBindingPath> paths;
    for (const Profile& profile : generic_profiles()) {
        if (!missing_for(runtime_, profile.name).empty()) {
            continue;
        }
        for (const Source& source : profile.sources) {
            for (const Hand hand : {Hand::left, Hand::right}) {
                if (source.control == generic.control && source.hand.value_or(hand) == hand &&
                    !is_overridden(settings, generic.control, profile.name, hand)) {
                    paths.push_back({std::string{profile.name}, path_of(hand).append(source.path)});
                }
            }
        }
    }
    add("generic", generic.name, {{}, generic.type, generic.control, {}, std::move(paths)});
}

void Actions::add_vendor(const VendorBinding& binding, World& world) {
    std::vector<VendorBindingPath> on_hands;
    std::vector<VendorBindingPath> elsewhere;
    for (const VendorBindingPath& path : binding.paths) {
        // Skip unsupported paths: a scene may name many vendors' devices, and no runtime has all.
        std::string_view missing = missing_for(runtime_, path.profile);
        if (const auto needed = extension_of_path(path.path);
            missing.empty() && !runtime_.has(needed)) {
            missing = needed;
        }
        if (!missing.empty()) {
            world.log(Severity::info,
                      fmt::format(R"(the binding "{}" goes without "{}" of "{}", since the OpenXR )"
                                  "runtime lacks {}",
                                  binding.name, path.path, path.profile, missing));
        } else {
            (hand_in(path.path) ? on_hands : elsewhere).push_back(path);
        }
    }
    add("vendor", binding.name,
        {{}, binding.type, control_of(binding), binding.name, std::move(on_hands)});
    add("other_devices", binding.name, {{}, binding.type, {}, binding.name, std::move(elsewhere)});
}

void Actions::add(const std::string& set, std::string_view name, Action action) {
    if (action.paths.empty()) {
        return;
    }
    Handle<XrActionSet>& owner = sets_[set];
    if (!owner) {
        auto info = blank<XrActionSetCreateInfo>();
        copy_text(set, info.actionSetName);
        copy_text(set, info.localizedActionSetName);
        owner = create("xrCreateActionSet", xrCreateActionSet, xrDestroyActionSet,
                       runtime_.instance(), info);
    }
    auto info = blank<XrActionCreateInfo>();
    copy_text(name, info.actionName);
    copy_text(name, info.localizedActionName);
    info.actionType = action_type(action.type);
    if (!action.is_on(std::nullopt)) {
        info.countSubactionPaths = hands_.size();
        info.subactionPaths = hands_.data();
    }
    action.handle = create("xrCreateAction", xrCreateAction, xrDestroyAction, owner.get(), info);
    actions_.push_back(std::move(action));
}

}  // namespace troupe::openxr
