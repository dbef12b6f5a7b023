#pragma once

// The workloads that need OpenGL. In a build with no renderer they are absent.

#include "result.hpp"

#include <filesystem>

namespace troupe::benchmark {

struct DrawOptions {
    std::size_t actors = 0;
    unsigned rounds = 0;
    bool troupe = true;
    bool osg = true;
    /// The folder in which to keep each subject's last frame. If it is empty, no frames are kept.
    std::filesystem::path pictures{};
};

/// Measures a frame's CPU time, and Troupe's draw calls and uploads, while none, a few and all of
/// the visuals move. Throws if the subjects' pictures differ.
std::vector<Result> draw(const DrawOptions& options);

/// A frame of a panel with a control for every hundred actors. It is only in a build with the ui
/// module and the renderer.
std::vector<Result> draw_panel(std::size_t actors, unsigned rounds);

/// The CPU and GPU time of a headset's frame.
std::vector<Result> draw_stereo(const DrawOptions& options);

/// The CPU and GPU time of a frame with an animated, skinned character for every 200 actors.
std::vector<Result> draw_characters(const DrawOptions& options);

}  // namespace troupe::benchmark
