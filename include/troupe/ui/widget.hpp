#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/sign_layout.hpp>

#include <optional>

namespace troupe::ui {

/// What panels, images and controls have in common. The widgets of one actor, with its `Label` and
/// its `Gauge`, share one rectangle. Lengths are in metres, or on screen in heights of the view.
class TROUPE_API Widget : public Behaviour, public ext::SignLayout {
public:
    /// A width or a height of 0 fits the content.
    glm::vec2 size{0};
    /// Its share of the room that is left over in its row or column. In a `free` layout, or on
    /// screen, any value above 0 fills all the room.
    float grow = 0;
    /// Where it lies in a `free` layout, from [0, 0] at the top left to [1, 1]; in the middle by
    /// default. For an outermost panel, the point of it that is at its place.
    std::optional<glm::vec2> anchor{};
};

}  // namespace troupe::ui
