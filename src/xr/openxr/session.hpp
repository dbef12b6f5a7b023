#pragma once

#include "openxr/device.hpp"
#include "openxr/gl_binding.hpp"
#include "openxr/passthrough.hpp"

namespace troupe::openxr {

/// Manages a session's state changes and the order of its frame calls.
class Session {
public:
    /// If `binding` is null, the session is headless and has no frames.
    Session(const Runtime& runtime, const Device& device, const GlBinding* binding);

    [[nodiscard]] XrSession handle() const { return session_.get(); }
    [[nodiscard]] XrStatus status() const;
    /// Whether the session has begun and not yet ended.
    [[nodiscard]] bool running() const { return running_; }
    /// The runtime wants the program to end.
    [[nodiscard]] bool exiting() const { return state_ == XR_SESSION_STATE_EXITING; }

    /// Handles pending events, beginning or ending the session as they require. Returns the
    /// reference space changes, which the caller must handle.
    std::vector<XrEventDataReferenceSpaceChangePending> drain_events();

    XrFrameState wait_frame();
    void begin_frame();
    /// Ends the frame from `wait_frame`, if there is one, and begins that frame first if necessary.
    /// After a failure the frame is still open.
    void end_frame(const XrCompositionLayerProjection* layer = nullptr);

    /// Requests an exit, and keeps submitting frames until the runtime agrees or a timeout passes.
    void leave();

private:
    void enter(XrSessionState state);

    const Runtime& runtime_;
    Device device_;
    bool has_frames_;
    Handle<XrSession> session_;
    std::optional<Passthrough> passthrough_;
    XrSessionState state_ = XR_SESSION_STATE_IDLE;
    bool running_ = false;
    std::optional<XrTime> awaited_;
    bool frame_begun_ = false;
};

}  // namespace troupe::openxr
