#pragma once

// What the editor draws over the viewport's picture, with ImGui's lines.

#include "view/handles.hpp"
#include "view/survey.hpp"

#include <imgui.h>

namespace troupe::editor {

struct Marker {
    Actor actor{};
    glm::vec2 pixel{0};
    bool selected = false;
};

struct Arrow {
    std::array<glm::vec2, 2> ends{};
    bool binding = false;
    /// Only the arrows of selected actors have a label.
    std::string label{};
};

/// A `Survey`, projected to the pixels of one picture.
struct Overlay {
    /// Nearest first.
    std::vector<Marker> markers{};
    std::vector<Arrow> arrows{};

    [[nodiscard]] static Overlay of(World& world, const Survey& found,
                                    const std::vector<Actor>& selection, const Lens& lens);

    /// If several markers overlap, returns the marker after the selected one, so that clicks cycle.
    [[nodiscard]] Actor marker_at(glm::vec2 pixel) const;
    /// `corner` is where the picture is in the window.
    void draw_markers(ImDrawList& out, glm::vec2 corner) const;
    void draw_arrows(ImDrawList& out, glm::vec2 corner) const;
};

void draw_handles(ImDrawList& out, glm::vec2 corner, const Handles& handles, const Lens& lens,
                  std::optional<Handle> lit);
/// Draws the text on a dark patch, so that it can be read over any picture.
void draw_caption(ImDrawList& out, glm::vec2 top_left, ImU32 color, const std::string& text);

}  // namespace troupe::editor
