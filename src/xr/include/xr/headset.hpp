#pragma once

// What a frame loop asks of `@openxr`. It is all in this header, so the loop links no XR library.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/platform/view.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace troupe::xr {

/// This machine has no runtime or device that can be used. Any other `Error` is the scene's.
class TROUPE_API NoHeadset : public Error {
public:
    using Error::Error;
};

/// The runtime or its session has gone, and nothing but the connection's destructor may follow.
class TROUPE_API HeadsetLost : public Error {
public:
    using Error::Error;
};

/// Each frame is one `await_frame`, the world's steps, and one `end_frame`. The GL context that it
/// was made with must be current for these and for the destructor, which leaves the session.
/// A call that throws has told `@xr` that XR has ended.
class TROUPE_API Connection {
public:
    using Draw = std::function<void(const StereoView&)>;

    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    /// Posts a sample to `@xr`. If the runtime sets the pace, this waits for it, and gives the
    /// seconds by which the display time has moved on.
    virtual std::optional<double> await_frame() = 0;

    /// Calls `draw` if the runtime wants a picture, and then gives the left eye's, for a mirror.
    virtual std::optional<Framebuffer> end_frame(const Draw& draw) = 0;
};

class TROUPE_API Headset {
public:
    /// Makes a GL context current: one of GLX's, unless the runtime takes EGL's too.
    using NeedContext = std::function<void(bool takes_egl)>;

    /// With `@xr`'s settings as they are now. Tracking alone needs no context.
    [[nodiscard]] virtual std::unique_ptr<Connection> connect(const NeedContext& need_context) = 0;

protected:
    ~Headset() = default;
};

}  // namespace troupe::xr
