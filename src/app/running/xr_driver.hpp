#pragma once

#include "core/catalog.hpp"
#include "running/display.hpp"
#include "xr/headset.hpp"

#include <chrono>
#include <future>
#include <string>

namespace troupe::core {
struct Type;
}

namespace troupe::app {

/// Selects the back end that `--xr` asks for, and submits frames to a headset. Finds `@xr` and
/// `@openxr` at run time, without linking them. The world and the display must outlive the driver.
class XrDriver {
public:
    /// Connects at once if the world already uses XR, and throws `Error` if that fails. Connecting
    /// may open or replace the display of a headless run, which has drawn nothing yet.
    XrDriver(World& world, const RunOptions& options, std::unique_ptr<Display>& display);

    /// Call this between steps. Connects if the world has started to use XR, or a headset has
    /// appeared, and switches the back end of `@xr` if necessary.
    void update();
    /// True once a headset has connected. The run stays in real time even if the headset is lost.
    [[nodiscard]] bool real_time() const { return real_time_; }

    /// Like `Connection::await_frame`. Returns nothing if there is no headset.
    std::optional<double> await_frame();
    /// Returns whether the frame was drawn to the headset and its mirror.
    bool show(Frame frame);
    void disconnect();

private:
    [[nodiscard]] Subsystem* started_xr() const;
    void connect();
    void look_for_headset();
    /// Makes `update` look for a headset, but not for a while.
    void wait_for_headset();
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
    /// The back end that `@xr` should use while there is no connection. Empty until a back end has
    /// been chosen or a connection attempted.
    std::string backend_;
    std::optional<std::uint64_t> switched_after_;
    bool real_time_ = false;
    std::unique_ptr<xr::Connection> connection_;

    /// When to ask again whether there is a headset. Both must have come.
    struct NextLook {
        std::chrono::steady_clock::time_point time;
        std::uint64_t step = 0;
    };
    std::optional<NextLook> next_look_;
    double seconds_between_looks_ = 1;
    std::string last_refusal_;
    std::future<bool> is_present_;
};

}  // namespace troupe::app
