#include "openxr/suggestions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::openxr {
namespace {

struct Suggestion {
    const Action* action;
    std::string path;
};

XrResult suggest(const Runtime& runtime, const std::string& profile,
                 std::span<const Suggestion> suggestions) {
    std::vector<XrActionSuggestedBinding> bindings;
    for (const Suggestion& suggestion : suggestions) {
        const std::optional<XrPath> path = runtime.path(suggestion.path);
        if (!path) {
            return XR_ERROR_PATH_FORMAT_INVALID;
        }
        bindings.push_back({suggestion.action->handle.get(), *path});
    }
    const std::optional<XrPath> profile_path = runtime.path(profile);
    if (!profile_path) {
        return XR_ERROR_PATH_FORMAT_INVALID;
    }
    auto info = blank<XrInteractionProfileSuggestedBinding>();
    info.interactionProfile = *profile_path;
    info.countSuggestedBindings = static_cast<std::uint32_t>(bindings.size());
    info.suggestedBindings = bindings.data();
    return throw_if_lost(xrSuggestInteractionProfileBindings(runtime.instance(), &info),
                         "xrSuggestInteractionProfileBindings");
}

/// The runtime returns the same error for an unknown profile and for an unknown path in a profile.
std::string advice(const std::string& profile, bool profile_exists) {
    if (profile_exists || !extension_of_profile(profile).empty()) {
        return "use a path that the OpenXR specification lists for that profile and hand, and "
               "that fits the binding's type";
    }
    return "check the spelling of the profile, and then of the path, against the OpenXR "
           "specification's interaction profiles";
}

/// One bad path makes the runtime refuse the whole profile, so this tries each path alone and
/// throws for the first that fails.
void throw_for_refused_path(const Runtime& runtime, const std::string& profile,
                            std::span<const Suggestion> vendor) {
    const auto takes = [&](const Suggestion& one) {
        return XR_SUCCEEDED(suggest(runtime, profile, {&one, 1}));
    };
    for (const Suggestion& suggestion : vendor) {
        if (const XrResult result = suggest(runtime, profile, {&suggestion, 1});
            XR_FAILED(result)) {
            const bool profile_exists =
                std::ranges::count(generic_profiles(), profile, &Profile::name) > 0 ||
                std::ranges::any_of(vendor, takes);
            throw Error{fmt::format(
                R"(the vendor binding "{}": the OpenXR runtime refuses the path "{}" of the )"
                R"(profile "{}" ({}): {})",
                suggestion.action->name, suggestion.path, profile, name_of(result),
                advice(profile, profile_exists))};
        }
    }
}

}  // namespace

void suggest_bindings(const Runtime& runtime, std::span<const Action> actions, World& world) {
    std::map<std::string, std::vector<Suggestion>> by_profile;
    for (const Action& action : actions) {
        for (const VendorBindingPath& path : action.paths) {
            by_profile[path.profile].push_back({&action, path.path});
        }
    }
    for (auto& [profile, suggestions] : by_profile) {
        const XrResult result = suggest(runtime, profile, suggestions);
        if (XR_SUCCEEDED(result)) {
            continue;
        }
        std::erase_if(suggestions, [](const Suggestion& one) { return one.action->name.empty(); });
        throw_for_refused_path(runtime, profile, suggestions);
        if (!suggestions.empty()) {
            check(suggest(runtime, profile, suggestions), "xrSuggestInteractionProfileBindings");
        }
        world.log(Severity::warning,
                  fmt::format(R"(the OpenXR runtime refuses the generic controller on "{}" ({}))",
                              profile, name_of(result)));
    }
}

}  // namespace troupe::openxr
