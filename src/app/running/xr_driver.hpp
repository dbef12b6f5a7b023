#pragma once

#include "core/catalog.hpp"
#include "running/display.hpp"
#include "xr/headset.hpp"

#include <string>

namespace troupe::core {
struct Type;
}

namespace troupe::app {

/// Gives `@xr` the back end that `--xr` asks for, and passes a headset its frames. It knows `@xr`
/// and `@openxr` by name only. The world and the display must outlive it.
class XrDriver {
public:
    /// Connects at once if the world already uses XR, and throws `Error` if that fails. It opens or
    /// replaces the display of a headless run, which has drawn nothing yet.
    XrDriver(World& world, const RunOptions& options, std::unique_ptr<Display>& display);

    /// Between steps. Connects if the world has come to use XR, and switches `@xr` if need be.
    void update();
    /// The run has had a headset, so it keeps real time even once that is lost.
    [[nodiscard]] bool keeps_time() const { return keeps_time_; }

    /// As `Connection::await_frame`; nothing, with no headset.
    std::optional<double> await_frame();
    /// Gives whether the frame was drawn, in the headset and its mirror.
    bool show(Frame frame);
    void disconnect();

private:
    [[nodiscard]] Subsystem* started_xr() const;
    void connect();
    void need_context(bool takes_egl);
    void switch_backend(Actor xr);
    /// Runs `work`, and ends XR if it throws.
    void guarded(const std::function<void()>& work);
    void end(Severity severity, const std::exception& why);

    World& world_;
    const RunOptions& options_;
    std::unique_ptr<Display>& display_;
    /// Null in a program that has no `@xr`.
    const core::Type* xr_type_;
    XrChoice choice_;
    /// What `@xr` is to have while there is no connection. Empty until one has been tried for.
    std::string backend_;
    std::optional<std::uint64_t> switched_after_;
    bool keeps_time_ = false;
    std::unique_ptr<xr::Connection> connection_;
};

}  // namespace troupe::app
