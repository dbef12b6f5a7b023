#pragma once

#include "view/lens.hpp"

#include <troupe/renderer/renderer.hpp>

#include <memory>

namespace troupe::editor {

/// The viewport's picture. It is kept so that the widgets can be redrawn without drawing the world
/// again. The window's GL context must be current throughout.
class ScenePicture {
public:
    ScenePicture();
    ScenePicture(const ScenePicture&) = delete;
    ScenePicture& operator=(const ScenePicture&) = delete;
    ~ScenePicture();

    /// Returns the framebuffer in which the next picture of that size is drawn.
    [[nodiscard]] Framebuffer framebuffer(glm::ivec2 size, bool smooth);
    /// Draws `list` into that framebuffer.
    void draw(const DrawList& list, const Lens& lens);
    /// The picture, which must not be smooth, as sRGB and alpha from the bottom row up.
    [[nodiscard]] std::vector<std::uint8_t> bytes() const;
    /// `corner` is the picture's top left.
    void copy_to(Framebuffer window, glm::ivec2 corner) const;

    [[nodiscard]] std::vector<std::string> take_faults() { return renderer_.take_faults(); }
    /// Whether OpenGL is a software renderer.
    [[nodiscard]] static bool in_software();

private:
    struct Targets;

    Renderer renderer_;
    std::unique_ptr<Targets> targets_;
};

}  // namespace troupe::editor
