#pragma once

// Tells the editor where a subsystem has laid out its widgets, and which properties move them.

#include <troupe/core/actor.hpp>

#include <glm/mat4x4.hpp>

#include <string>
#include <vector>

namespace troupe::ext {

struct PlacedWidget {
    Actor actor{};
    /// Takes the unit square, with Y down, to the widget's rectangle: in the world, or in shares of
    /// the view from its top left.
    glm::mat4 rect{1};
    bool on_screen = false;
    /// The rectangle's size, in the units of the property that sets it. The property may be empty.
    glm::vec2 size{0};
    std::string size_property{};
    /// A place from [0, 0] to [1, 1], across which the widget moves by `travel`, in those same
    /// units. With no property, the order of the actor's siblings decides where it is.
    glm::vec2 place{0.5F};
    glm::vec2 travel{0};
    std::string place_property{};
    /// No widget is around this one.
    bool is_outermost = false;
};

/// A subsystem `provides` this.
class TROUPE_API WidgetLayout {
public:
    /// The widgets that a view of that shape shows. Later ones cover earlier ones.
    [[nodiscard]] virtual std::vector<PlacedWidget> placed_widgets(float aspect) = 0;

protected:
    ~WidgetLayout() = default;
};

}  // namespace troupe::ext
