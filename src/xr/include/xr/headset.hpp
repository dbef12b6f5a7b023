#pragma once

// The interface between a frame loop and `@openxr`. It is header-only, so that the loop links no XR
// library.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/platform/view.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace troupe::xr {

/// Thrown if this machine has no usable runtime or device. Any other `Error` is the scene's fault.
class TROUPE_API NoHeadset : public Error {
public:
    using Error::Error;
};

/// Thrown if the runtime or its session is lost. The connection may then only be destroyed.
class TROUPE_API HeadsetLost : public Error {
public:
    using Error::Error;
};

/// A connection to a headset. For each frame, call `await_frame`, step the world, and call
/// `end_frame`. The GL context that the connection was created with must be current for both calls
/// and for the destructor, which leaves the session. Before either call throws, it tells `@xr` that
/// XR has ended.
class TROUPE_API Connection {
public:
    using Draw = std::function<void(const StereoView&)>;

    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    /// Posts a sample to `@xr`. If the runtime paces the frames, waits for the next frame and
    /// returns the seconds by which the display time has advanced.
    virtual std::optional<double> await_frame() = 0;

    /// If the runtime wants the frame rendered, calls `draw` and returns the left eye's
    /// framebuffer, for a mirror window.
    virtual std::optional<Framebuffer> end_frame(const Draw& draw) = 0;
};

class TROUPE_API Headset {
public:
    /// Makes a GL context current. The context must be GLX, unless `takes_egl` also allows EGL.
    using NeedContext = std::function<void(bool takes_egl)>;

    /// Connects with the current settings of `@xr`. The tracking-only mode needs no GL context.
    [[nodiscard]] virtual std::unique_ptr<Connection> connect(const NeedContext& need_context) = 0;
    /// Whether a runtime has a device now. It may take a while, so any thread may call it, but only
    /// while there is no connection.
    [[nodiscard]] virtual bool is_present() const = 0;

protected:
    ~Headset() = default;
};

}  // namespace troupe::xr
