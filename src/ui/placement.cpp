#include "placement.hpp"

#include "layout.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace troupe::ui {
namespace {

glm::mat4 matrix_of(glm::vec2 corner, glm::vec2 size) {
    return glm::scale(glm::translate(glm::mat4{1}, {corner, 0}), {size, 1});
}

/// The type's name and a dot, or nothing for a node with no widget, such as a label's.
std::string prefix_of(World& world, const Node& node) {
    for (const Widget* widget :
         std::initializer_list<const Widget*>{node.panel, node.control, node.image, node.scroll}) {
        if (widget != nullptr) {
            return ext::name_in_files(world, ext::type_of(*widget)) + '.';
        }
    }
    return {};
}

}  // namespace

void add_placed_widgets(World& world, const Surface& surface, const glm::mat4& pose,
                        std::vector<ext::PlacedWidget>& all) {
    const Rect view = surface.view();
    for (const Node& node : surface.nodes()) {
        const auto [corner, size] = node.rect;
        const std::string prefix = prefix_of(world, node);
        ext::PlacedWidget& placed = all.emplace_back(ext::PlacedWidget{
            .actor = node.actor,
            .rect = surface.on_screen()
                        ? matrix_of((corner - view.corner) / view.size, size / view.size)
                        : glm::scale(pose, {surface.scale(), -surface.scale(), 1}) *
                              matrix_of(corner, size),
            .on_screen = surface.on_screen(),
            .size = size,
            .size_property = prefix.empty() ? "" : prefix + "size",
            .is_outermost = node.parent == no_parent});
        const Node* parent = placed.is_outermost ? nullptr : &surface.nodes()[node.parent];
        if (parent == nullptr && surface.on_screen()) {
            const float margin = surface.context().theme.margin / surface.scale();
            placed.place = node.panel->screen.value_or(placed.place);
            placed.travel = node.anchor ? view.size : view.size - (2 * margin) - size;
            placed.place_property = prefix + "screen";
        } else if (parent != nullptr && parent->panel != nullptr && !prefix.empty() &&
                   parent->panel->layout == Panel::Layout::free) {
            placed.place = node.anchor.value_or(placed.place);
            placed.travel = inside(*parent, surface.context()).size - size;
            placed.place_property = prefix + "anchor";
        }
    }
}

}  // namespace troupe::ui
