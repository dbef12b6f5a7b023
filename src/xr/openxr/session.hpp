#pragma once

#include "openxr/device.hpp"
#include "openxr/gl_binding.hpp"

namespace troupe::openxr {

/// A session's states, and the order of its frame calls.
class Session {
public:
    /// With no binding it is headless, and has no frames.
    Session(const Runtime& runtime, const Device& device, const GlBinding* binding);

    [[nodiscard]] XrSession handle() const { return session_.get(); }
    [[nodiscard]] XrStatus status() const;
    /// It has begun, and not yet ended.
    [[nodiscard]] bool running() const { return running_; }
    /// The runtime wants the program to end.
    [[nodiscard]] bool exiting() const { return state_ == XR_SESSION_STATE_EXITING; }

    /// Begins and ends the session as they ask, and gives the events that are not its own.
    std::vector<XrEventDataReferenceSpaceChangePending> drain_events();

    XrFrameState wait_frame();
    void begin_frame();
    /// Ends the frame that was waited for, if there is one, and begins it first if need be.
    /// After a failure the frame is still open.
    void end_frame(const XrCompositionLayerProjection* layer = nullptr);

    /// Asks to exit, and keeps the frames going until the runtime agrees, or is given up on.
    void leave();

private:
    void enter(XrSessionState state);

    const Runtime& runtime_;
    Device device_;
    bool has_frames_;
    Handle<XrSession> session_;
    XrSessionState state_ = XR_SESSION_STATE_IDLE;
    bool running_ = false;
    std::optional<XrTime> awaited_;
    bool frame_begun_ = false;
};

}  // namespace troupe::openxr
