#pragma once

#include "command/command_line.hpp"

#include <troupe/core/subsystem.hpp>
#include <troupe/core/world.hpp>
#include <troupe/platform/view.hpp>

#include <memory>

namespace troupe::app {

/// The surface that a run draws to: a window, or a hidden surface for a screenshot or a headset.
/// The display must outlive the world, whose renderer owns objects in the display's GL context.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// Posts the user's input to the world. Returns the real time since the last call, or nothing
    /// once the user has closed the window.
    virtual std::optional<double> poll(World& world) = 0;

    /// Draws a frame of the world and presents it.
    virtual void show(World& world, Frame frame) = 0;

    virtual void make_current() = 0;
    /// Draws a frame of the world for a headset.
    virtual void draw_eyes(World& world, Frame frame, const StereoView& view) = 0;
    /// Shows a headset's picture in place of the display's own.
    virtual void mirror(Framebuffer picture) = 0;

    /// Draws the world as of its last step, and returns the bytes of a PNG file.
    [[nodiscard]] virtual std::string screenshot(World& world) = 0;
};

/// Throws if the machine or the build cannot provide the display that the options need.
[[nodiscard]] std::unique_ptr<Display> open_display(const RunOptions& options);
/// Opens a headless display that uses a window's GL context, for an OpenXR runtime that accepts no
/// other kind of context.
[[nodiscard]] std::unique_ptr<Display> open_hidden_window(const RunOptions& options);

}  // namespace troupe::app
