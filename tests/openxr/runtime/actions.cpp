// Action sets, actions, and the bindings suggested for them, up to the one attach.

#include "calls.hpp"

namespace test_runtime {
namespace {

const std::set<std::string> users{"/user/head", "/user/hand/left", "/user/hand/right",
                                  "/user/gamepad"};

void require_names(const std::string& name, const std::string& title) {
    require(!name.empty(), XR_ERROR_NAME_INVALID, Rule::actions, "an empty name");
    require(is_name(name), XR_ERROR_PATH_FORMAT_INVALID, Rule::actions, name);
    require(!title.empty(), XR_ERROR_LOCALIZED_NAME_INVALID, Rule::actions, name);
}

template <class Named>
void require_distinct(const Named& one, const Named& other) {
    require(one.name != other.name, XR_ERROR_NAME_DUPLICATED, Rule::actions, one.name);
    require(one.title != other.title, XR_ERROR_LOCALIZED_NAME_DUPLICATED, Rule::actions, one.title);
}

void require_unattached(bool attached) {
    require(!attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, Rule::actions, "after the attach");
}

XrResult create_set(XrInstance /*instance*/, const XrActionSetCreateInfo* info,
                    XrActionSet* handle) {
    const ActionSet set{.name = info->actionSetName, .title = info->localizedActionSetName};
    require_names(set.name, set.title);
    for (const auto& [other_handle, other] : runtime().action_sets) {
        require_distinct(set, other);
    }
    *handle = new_handle<XrActionSet>();
    runtime().action_sets.emplace(*handle, set);
    return XR_SUCCESS;
}

XrResult destroy_set(XrActionSet handle) {
    std::erase_if(runtime().actions, [&](const auto& each) { return each.second.set == handle; });
    runtime().action_sets.erase(handle);
    return XR_SUCCESS;
}

XrResult create_action(XrActionSet set, const XrActionCreateInfo* info, XrAction* handle) {
    require_unattached(runtime().action_sets.at(set).attached);
    Action action{set, info->actionName, info->localizedActionName, info->actionType};
    require_names(action.name, action.title);
    for (const auto& [other_handle, other] : runtime().actions) {
        if (other.set == set) {
            require_distinct(action, other);
        }
    }
    for (const XrPath path : std::span{info->subactionPaths, info->countSubactionPaths}) {
        require(users.contains(text_of(path)) && action.subactions.insert(path).second,
                XR_ERROR_PATH_UNSUPPORTED, Rule::paths, text_of(path));
    }
    *handle = new_handle<XrAction>();
    runtime().actions.emplace(*handle, action);
    return XR_SUCCESS;
}

XrResult destroy_action(XrAction handle) {
    runtime().actions.erase(handle);
    return XR_SUCCESS;
}

/// The endings that the specification has a runtime add to a path that lacks one, best first.
std::vector<std::string> endings_for(XrActionType type) {
    switch (type) {
    case XR_ACTION_TYPE_BOOLEAN_INPUT:
        return {"/click", "/value"};
    case XR_ACTION_TYPE_FLOAT_INPUT:
        return {"/value", "/click"};
    case XR_ACTION_TYPE_POSE_INPUT:
        return {"/pose"};
    default:
        return {};
    }
}

/// The component that drives an action of that type, or empty where the two do not go together.
std::string component_for(XrActionType type, const std::string& path,
                          const std::set<std::string>& components) {
    if (type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
        return components.contains(path + "/x") ? path : "";
    }
    if (components.contains(path)) {
        const bool fits = (type == XR_ACTION_TYPE_POSE_INPUT) == path.ends_with("/pose") &&
                          (type == XR_ACTION_TYPE_VIBRATION_OUTPUT) == path.starts_with("haptic");
        return fits ? path : "";
    }
    for (const std::string& ending : endings_for(type)) {
        if (components.contains(path + ending)) {
            return path + ending;
        }
    }
    return "";
}

Binding bind(const Json& profile, XrAction action, const std::string& path) {
    for (const auto& [user, names] : profile.at("components").items()) {
        const auto components = names.get<std::set<std::string>>();
        for (const std::string& component : components) {
            const std::string stem =
                user + (component.starts_with("haptic") ? "/output/" : "/input/");
            if (path == stem + component ||
                path == stem + component.substr(0, component.find('/'))) {
                require(component.find("/dpad_") == std::string::npos ||
                            path.find("/dpad_") == std::string::npos ||
                            runtime().extensions.contains("XR_EXT_dpad_binding"),
                        XR_ERROR_PATH_UNSUPPORTED, Rule::paths, path + " needs its extension");
                return {action, user,
                        component_for(runtime().actions.at(action).type, path.substr(stem.size()),
                                      components)};
            }
        }
    }
    require(false, XR_ERROR_PATH_UNSUPPORTED, Rule::paths, path);
    return {};
}

XrResult suggest(XrInstance /*instance*/, const XrInteractionProfileSuggestedBinding* info) {
    Runtime& state = runtime();
    const std::string name = text_of(info->interactionProfile);
    const Json profile = state.script.device("profiles").value(name, Json{});
    require(!profile.is_null(), XR_ERROR_PATH_UNSUPPORTED, Rule::paths, name);
    require(!profile.contains("extension") || state.extensions.contains(profile.at("extension")),
            XR_ERROR_PATH_UNSUPPORTED, Rule::paths, name + " needs its extension");
    require(info->countSuggestedBindings > 0, XR_ERROR_VALIDATION_FAILURE, Rule::other,
            "no bindings");

    std::vector<Binding> bindings;
    Json paths = Json::array();
    for (const auto& [action, path] :
         std::span{info->suggestedBindings, info->countSuggestedBindings}) {
        check(action);
        require_unattached(state.action_sets.at(state.actions.at(action).set).attached);
        const Binding binding = bind(profile, action, text_of(path));
        if (binding.component.empty()) {
            complain(Rule::paths, text_of(path) + " cannot drive an action of this type");
        } else {
            bindings.push_back(binding);
        }
        paths.push_back(text_of(path));
    }
    state.bindings[name] = bindings;
    note("bindings", {{"profile", name}, {"paths", paths}});
    return XR_SUCCESS;
}

XrResult attach(XrSession /*session*/, const XrSessionActionSetsAttachInfo* info) {
    require_unattached(runtime().session->attached);
    require(info->countActionSets > 0, XR_ERROR_VALIDATION_FAILURE, Rule::other, "no action sets");
    for (XrActionSet set : std::span{info->actionSets, info->countActionSets}) {
        check(set);
        runtime().action_sets.at(set).attached = true;
    }
    runtime().session->attached = true;
    return XR_SUCCESS;
}

}  // namespace

std::vector<Function> action_functions() {
    return {
        OFFER(xrCreateActionSet, create_set),
        OFFER(xrDestroyActionSet, destroy_set),
        OFFER(xrCreateAction, create_action),
        OFFER(xrDestroyAction, destroy_action),
        OFFER(xrSuggestInteractionProfileBindings, suggest),
        OFFER(xrAttachSessionActionSets, attach),
    };
}

}  // namespace test_runtime
