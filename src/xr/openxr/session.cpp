#include "openxr/session.hpp"

#include "xr/headset.hpp"

#include <chrono>
#include <cstring>
#include <thread>

namespace troupe::openxr {
namespace {

using namespace std::chrono_literals;

constexpr auto exit_timeout = 3s;

template <class Event>
std::optional<Event> event_in(const XrEventDataBuffer& buffer) {
    if (buffer.type != structure_type<Event>) {
        return std::nullopt;
    }
    Event event;
    std::memcpy(&event, &buffer, sizeof event);
    return event;
}

}  // namespace

Session::Session(const Runtime& runtime, const Device& device, const GlBinding* binding)
    : runtime_{runtime}, device_{device}, has_frames_{binding != nullptr} {
    auto info = blank<XrSessionCreateInfo>();
    info.next = binding != nullptr ? binding->structure() : nullptr;
    info.systemId = device.system;
    session_ =
        create("xrCreateSession", xrCreateSession, xrDestroySession, runtime.instance(), info);
    if (device.needs_passthrough) {
        passthrough_.emplace(runtime, handle());
    }
}

XrStatus Session::status() const {
    switch (state_) {
    case XR_SESSION_STATE_FOCUSED:
        return XrStatus::focused;
    case XR_SESSION_STATE_VISIBLE:
        return XrStatus::visible;
    case XR_SESSION_STATE_EXITING:
        return XrStatus::ended;
    default:
        return XrStatus::idle;
    }
}

std::vector<XrEventDataReferenceSpaceChangePending> Session::drain_events() {
    std::vector<XrEventDataReferenceSpaceChangePending> changes;
    for (;;) {
        auto buffer = blank<XrEventDataBuffer>();
        if (check(xrPollEvent(runtime_.instance(), &buffer), "xrPollEvent") != XR_SUCCESS) {
            return changes;
        }
        if (event_in<XrEventDataInstanceLossPending>(buffer)) {
            throw xr::HeadsetLost{"the OpenXR runtime was lost (it is shutting down)"};
        }
        if (const auto changed = event_in<XrEventDataSessionStateChanged>(buffer)) {
            enter(changed->state);
        }
        if (const auto change = event_in<XrEventDataReferenceSpaceChangePending>(buffer)) {
            changes.push_back(*change);
        }
    }
}

void Session::enter(XrSessionState state) {
    state_ = state;
    if (state == XR_SESSION_STATE_READY && !running_) {
        auto info = blank<XrSessionBeginInfo>();
        info.primaryViewConfigurationType = device_.views;
        check(xrBeginSession(handle(), &info), "xrBeginSession");
        running_ = true;
    } else if (state == XR_SESSION_STATE_STOPPING && running_) {
        running_ = false;
        check(xrEndSession(handle()), "xrEndSession");
    } else if (state == XR_SESSION_STATE_EXITING) {
        running_ = false;
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        throw xr::HeadsetLost{"the OpenXR session was lost (the device may be unplugged)"};
    }
}

XrFrameState Session::wait_frame() {
    const auto info = blank<XrFrameWaitInfo>();
    auto frame = blank<XrFrameState>();
    check(xrWaitFrame(handle(), &info, &frame), "xrWaitFrame");
    awaited_ = frame.predictedDisplayTime;
    return frame;
}

void Session::begin_frame() {
    if (!frame_begun_) {
        const auto info = blank<XrFrameBeginInfo>();
        check(xrBeginFrame(handle(), &info), "xrBeginFrame");
        frame_begun_ = true;
    }
}

void Session::end_frame(const XrCompositionLayerProjection* layer) {
    if (!awaited_) {
        return;
    }
    begin_frame();
    std::vector<const XrCompositionLayerBaseHeader*> layers;
    if (layer != nullptr) {
        if (passthrough_) {
            layers.push_back(passthrough_->layer());
        }
        layers.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(layer));
    }
    auto info = blank<XrFrameEndInfo>();
    info.displayTime = *awaited_;
    info.environmentBlendMode = device_.blend;
    info.layerCount = static_cast<std::uint32_t>(layers.size());
    info.layers = layers.data();
    check(xrEndFrame(handle(), &info), "xrEndFrame");
    awaited_.reset();
    frame_begun_ = false;
}

void Session::leave() {
    end_frame();
    drain_events();
    if (!running_) {
        return;
    }
    check(xrRequestExitSession(handle()), "xrRequestExitSession");
    const auto deadline = std::chrono::steady_clock::now() + exit_timeout;
    for (drain_events(); running_ && std::chrono::steady_clock::now() < deadline; drain_events()) {
        if (has_frames_) {
            wait_frame();
            end_frame();
        } else {
            std::this_thread::sleep_for(5ms);
        }
    }
}

}  // namespace troupe::openxr
