#pragma once

#include "command/command_line.hpp"

#include <troupe/core/subsystem.hpp>
#include <troupe/core/world.hpp>
#include <troupe/platform/view.hpp>

#include <memory>

namespace troupe::app {

/// Where a run is drawn: a window, or a hidden surface for a screenshot or a headset. It must
/// outlive the world, whose renderer keeps things in its GL context.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// Posts what the user has done to the world. Gives the real time since the last call, or
    /// nothing once the user has closed the window.
    virtual std::optional<double> poll(World& world) = 0;

    /// Has the world draw a frame, and shows it.
    virtual void show(World& world, Frame frame) = 0;

    virtual void make_current() = 0;
    /// Has the world draw a frame for a headset.
    virtual void draw_eyes(World& world, Frame frame, const StereoView& view) = 0;
    /// Shows a headset's picture in place of the display's own.
    virtual void mirror(Framebuffer picture) = 0;

    /// Has the world draw its last step, and gives the bytes of a PNG file.
    [[nodiscard]] virtual std::string screenshot(World& world) = 0;
};

/// Throws if the machine or the build cannot give the display that the options need.
[[nodiscard]] std::unique_ptr<Display> open_display(const RunOptions& options);
/// A headless display with a window's kind of GL context, for a runtime that takes no other.
[[nodiscard]] std::unique_ptr<Display> open_hidden_window(const RunOptions& options);

}  // namespace troupe::app
