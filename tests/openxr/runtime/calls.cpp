#include "calls.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace test_runtime {
namespace {

constexpr std::array rule_names{"structs", "lifecycle", "frame_order", "image_order",
                                "srgb",    "poses",     "actions",     "paths",
                                "loss",    "headless",  "other"};

/// An application needs a call or two to notice a loss, and to put down what it was doing.
constexpr int most_calls_after_loss = 20;

struct Refusal {
    XrResult error;
};

std::string current_call;
int calls_after_loss = 0;

void log_violation(Rule rule, XrResult result, const std::string& text) {
    note("violation", {{"rule", rule_names.at(static_cast<std::size_t>(rule))},
                       {"call", current_call},
                       {"result", name_of(result)},
                       {"text", text}});
}

void require_live(bool live) {
    require(live, XR_ERROR_HANDLE_INVALID, Rule::other, "a handle is null, or was destroyed");
}

XrResult loss_now() {
    Runtime& state = runtime();
    if (state.coming_loss && state.coming_loss->first == current_call) {
        state.loss = state.coming_loss->second;
        state.coming_loss.reset();
        note("loss", {{"call", current_call}});
    }
    const bool spared = state.loss == XR_ERROR_SESSION_LOST && current_call == "xrPollEvent";
    if (state.loss == XR_SUCCESS || spared || current_call.starts_with("xrDestroy") ||
        current_call == "xrResultToString") {
        return XR_SUCCESS;
    }
    if (++calls_after_loss == most_calls_after_loss) {
        complain(Rule::loss, "the application goes on calling after a loss");
    }
    return state.loss;
}

bool fails_now() {
    const Json calls = runtime().script.at(runtime().frame).value("fails", Json::array());
    return std::find(calls.begin(), calls.end(), Json(current_call)) != calls.end();
}

}  // namespace

Runtime& runtime() {
    static Runtime state;
    return state;
}

void note(const char* what, Json facts) {
    facts["what"] = what;
    facts["frame"] = runtime().frame;
    if (const char* file = std::getenv("TROUPE_XR_LOG")) {
        std::ofstream{file, std::ios::app} << facts << '\n';
    }
}

void complain(Rule rule, const std::string& text) {
    log_violation(rule, XR_SUCCESS, text);
}

void require(bool holds, XrResult error, Rule rule, const std::string& text) {
    if (!holds) {
        log_violation(rule, error, text);
        throw Refusal{error};
    }
}

XrResult guarded(const char* name, const std::function<XrResult()>& call) {
    current_call = name;
    try {
        const XrResult loss = loss_now();
        if (loss == XR_SUCCESS && fails_now()) {
            note("failure", {{"call", current_call}});
            return XR_ERROR_RUNTIME_FAILURE;
        }
        return loss == XR_SUCCESS ? call() : loss;
    } catch (const Refusal& refusal) {
        return refusal.error;
    } catch (const std::exception& error) {
        // A faulty script must not pass for a runtime that failed gracefully.
        std::cerr << "the test runtime failed in " << name << ": " << error.what() << '\n';
        std::abort();
    }
}

std::uintptr_t next_serial() {
    static std::uintptr_t serial = 0;
    return ++serial;
}

void check(XrInstance handle) {
    require_live(handle != nullptr && handle == runtime().instance);
}
void check(XrSession handle) {
    require_live(runtime().session && handle == runtime().session->handle);
}
void check(XrSpace handle) {
    require_live(runtime().spaces.contains(handle));
}
void check(XrSwapchain handle) {
    require_live(runtime().swapchains.contains(handle));
}
void check(XrActionSet handle) {
    require_live(runtime().action_sets.contains(handle));
}
void check(XrAction handle) {
    require_live(runtime().actions.contains(handle));
}
void check(XrHandTrackerEXT handle) {
    require_live(runtime().hand_trackers.contains(handle));
}

}  // namespace test_runtime
