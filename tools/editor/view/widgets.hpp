#pragma once

#include "figures.hpp"

#include <troupe/ext/widget_layout.hpp>

namespace troupe::editor {

/// The widgets of a world's panels, as one picture shows them.
class Widgets {
public:
    Widgets() = default;
    Widgets(World& world, const Lens& lens);

    /// Null if the actor is not a shown widget.
    [[nodiscard]] const ext::PlacedWidget* find(Actor actor) const;
    /// The topmost widget at that pixel, or null. Those in the world must be nearer than `before`.
    [[nodiscard]] const ext::PlacedWidget* at(glm::vec2 pixel, float before) const;
    /// Whether the layout, and not the actor's pose, decides where the actor is seen.
    [[nodiscard]] bool is_laid_out(Actor actor) const;

    /// Adds a widget's outline, and the handle that sizes it.
    void add_figure(const ext::PlacedWidget& widget, Figures& figures) const;
    /// For a widget with a `place_property`, which has been grabbed at that pixel.
    [[nodiscard]] FieldHandle mover(const ext::PlacedWidget& widget, glm::vec2 pixel) const;

    struct Gap {
        Actor sibling{};
        bool is_after = false;
        std::array<glm::vec2, 2> line{};
    };

    /// Where the widget would go among its siblings if it were dropped at that pixel.
    [[nodiscard]] std::optional<Gap> gap_at(const ext::PlacedWidget& widget, glm::vec2 pixel) const;

private:
    [[nodiscard]] std::optional<std::array<glm::vec2, 2>> edge(const ext::PlacedWidget& widget,
                                                               glm::vec2 from, glm::vec2 to) const;

    Lens lens_;
    std::vector<ext::PlacedWidget> all_;
};

}  // namespace troupe::editor
