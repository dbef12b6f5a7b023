// A session's life: its states, and the events that tell of them.

#include "calls.hpp"

#include <csignal>

namespace test_runtime {
namespace {

/// By `XrSessionState`.
constexpr std::array state_names{"unknown", "idle",     "ready",        "synchronized", "visible",
                                 "focused", "stopping", "loss_pending", "exiting"};

void enter(XrSessionState state) {
    Session& session = *runtime().session;
    session.state = state;
    auto event = blank<XrEventDataSessionStateChanged>();
    event.session = session.handle;
    event.state = state;
    event.time = runtime().script.time_of(runtime().frame);
    runtime().queue(event);
    note("state", {{"state", state_names.at(state)}});
}

/// Passes through each state on the way. From ready to focused they are numbered in order.
void move_to(XrSessionState goal) {
    const XrSessionState& state = runtime().session->state;
    while (state != goal) {
        enter(static_cast<XrSessionState>(state + (state < goal ? 1 : -1)));
    }
}

void stop() {
    if (runtime().session->state < XR_SESSION_STATE_STOPPING) {
        move_to(XR_SESSION_STATE_SYNCHRONIZED);
        enter(XR_SESSION_STATE_STOPPING);
    }
}

void follow(const std::string& goal) {
    Session& session = *runtime().session;
    if (session.state >= XR_SESSION_STATE_STOPPING) {
        return;
    }
    if (goal == "loss_pending") {
        enter(XR_SESSION_STATE_LOSS_PENDING);
    } else if (goal == "idle" || goal == "exiting") {
        session.leaving = goal == "exiting";
        if (session.running) {
            stop();
        }
    } else if (session.running) {
        move_to(static_cast<XrSessionState>(std::ranges::find(state_names, goal) -
                                            state_names.begin()));
    } else {
        move_to(XR_SESSION_STATE_READY);
    }
}

std::string binding_of(const XrSessionCreateInfo& info) {
    const auto& extensions = runtime().extensions;
    const auto* glx = chained<XrGraphicsBindingOpenGLXlibKHR>(info.next);
    const auto* egl = chained<XrGraphicsBindingEGLMNDX>(info.next);
    if (glx == nullptr && egl == nullptr) {
        require(extensions.contains("XR_MND_headless"), XR_ERROR_GRAPHICS_DEVICE_INVALID,
                Rule::headless, "no graphics binding, and no XR_MND_headless");
        return "headless";
    }
    require(runtime().asked_requirements, XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING,
            Rule::structs, "the graphics requirements were not asked for");
    if (glx != nullptr) {
        require(glx->xDisplay != nullptr && glx->visualid != 0 && glx->glxFBConfig != nullptr &&
                    glx->glxDrawable != 0 && glx->glxContext != nullptr &&
                    glx->glxContext == glXGetCurrentContext(),
                XR_ERROR_GRAPHICS_DEVICE_INVALID, Rule::structs, "the GLX binding is not whole");
        return "glx";
    }
    require(extensions.contains("XR_MNDX_egl_enable"), XR_ERROR_VALIDATION_FAILURE, Rule::structs,
            "XR_MNDX_egl_enable is not enabled");
    require(egl->getProcAddress != nullptr && egl->display != nullptr && egl->context != nullptr &&
                egl->context == eglGetCurrentContext(),
            XR_ERROR_GRAPHICS_DEVICE_INVALID, Rule::structs, "the EGL binding is not whole");
    return "egl";
}

XrResult create_session(XrInstance /*instance*/, const XrSessionCreateInfo* info,
                        XrSession* handle) {
    require_system(info->systemId);
    require(!runtime().session, XR_ERROR_LIMIT_REACHED, Rule::other, "a second session");
    const std::string binding = binding_of(*info);
    *handle = new_handle<XrSession>();
    runtime().session = Session{.handle = *handle, .binding = binding};
    note("session", {{"binding", binding}, {"form_factor", runtime().form_factor}});
    move_to(XR_SESSION_STATE_READY);
    return XR_SUCCESS;
}

XrResult destroy_session(XrSession /*session*/) {
    if (runtime().script.offers("quirks", "ends_the_process")) {
        std::raise(SIGKILL);
    }
    forget_session();
    return XR_SUCCESS;
}

XrResult begin_session(XrSession /*session*/, const XrSessionBeginInfo* info) {
    Session& session = *runtime().session;
    require(!session.running, XR_ERROR_SESSION_RUNNING, Rule::lifecycle, "it has begun already");
    require(session.told == XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY, Rule::lifecycle,
            "READY has not been polled");
    if (!session.headless()) {
        require_views(info->primaryViewConfigurationType);
    }
    session.running = true;
    note("begun");
    return XR_SUCCESS;
}

XrResult end_session(XrSession /*session*/) {
    Session& session = *runtime().session;
    require_running();
    require(session.told == XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING,
            Rule::lifecycle, "STOPPING has not been polled");
    session.running = session.waited = session.begun = false;
    note("ended");
    enter(XR_SESSION_STATE_IDLE);
    if (session.leaving) {
        enter(XR_SESSION_STATE_EXITING);
    }
    return XR_SUCCESS;
}

XrResult request_exit(XrSession /*session*/) {
    require_running();
    note("exit_requested");
    runtime().session->leaving = true;
    stop();
    return XR_SUCCESS;
}

/// Where there are no frame calls to move the script on, each emptying of the queue does.
void after_drain(Session& session) {
    session.drained = true;
    if (session.running ? session.headless() : runtime().frame > 0) {
        stage_next_frame();
        ++runtime().frame;
    }
}

XrResult poll_event(XrInstance /*instance*/, XrEventDataBuffer* event) {
    Runtime& state = runtime();
    if (state.events.empty()) {
        if (state.session) {
            after_drain(*state.session);
        }
        return XR_EVENT_UNAVAILABLE;
    }
    *event = state.events.front();
    state.events.pop_front();
    if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        state.session->told = reinterpret_cast<XrEventDataSessionStateChanged*>(event)->state;
    }
    return XR_SUCCESS;
}

void announce(const Json& change) {
    auto event = blank<XrEventDataReferenceSpaceChangePending>();
    event.session = runtime().session->handle;
    event.referenceSpaceType = reference_space_named(change.at("space"));
    event.changeTime = runtime().script.time_of(change.at("frame"));
    event.poseInPreviousSpace.orientation.w = 1;
    runtime().queue(event);
}

}  // namespace

void stage_next_frame() {
    Runtime& state = runtime();
    if (state.staged > state.frame) {
        return;
    }
    state.staged = state.frame + 1;
    follow(state.script.at(state.staged).at("state"));

    const Json changes = state.script.changes(state.staged);
    state.session->timeouts += changes.value("timeouts", 0);
    if (changes.contains("announce")) {
        announce(changes.at("announce"));
    }
    if (changes.contains("lose_instance")) {
        state.coming_loss.emplace(changes.at("lose_instance"), XR_ERROR_INSTANCE_LOST);
    }
    if (changes.contains("lose_session")) {
        state.coming_loss.emplace(changes.at("lose_session"), XR_ERROR_SESSION_LOST);
    }
    if (changes.contains("warn_of_loss")) {
        auto event = blank<XrEventDataInstanceLossPending>();
        event.lossTime = state.script.time_of(state.staged + 1);
        state.queue(event);
        state.session->doomed = true;
    }
}

void forget_session() {
    Runtime& state = runtime();
    if (!state.session) {
        return;
    }
    if (state.session->running && state.loss == XR_SUCCESS && !state.session->doomed &&
        state.session->state != XR_SESSION_STATE_LOSS_PENDING) {
        complain(Rule::lifecycle, "a running session was destroyed");
    }
    if (!state.swapchains.empty()) {
        require_context();
    }
    state.swapchains.clear();
    state.spaces.clear();
    state.hand_trackers.clear();
    state.events.clear();
    state.session.reset();
    note("session_destroyed");
}

void require_running() {
    require(runtime().session->running, XR_ERROR_SESSION_NOT_RUNNING, Rule::lifecycle,
            "the session is not running");
}

void require_context() {
    require(runtime().session->binding == "glx" ? glXGetCurrentContext() != nullptr
                                                : eglGetCurrentContext() != nullptr,
            XR_ERROR_GRAPHICS_DEVICE_INVALID, Rule::other, "the session's GL context has gone");
}

std::vector<Function> session_functions() {
    return {
        OFFER(xrCreateSession, create_session),    OFFER(xrDestroySession, destroy_session),
        OFFER(xrBeginSession, begin_session),      OFFER(xrEndSession, end_session),
        OFFER(xrRequestExitSession, request_exit), OFFER(xrPollEvent, poll_event),
    };
}

}  // namespace test_runtime
