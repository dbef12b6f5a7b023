#include "gather.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/ui/ui.hpp>

#include <algorithm>

namespace troupe::ui {
namespace {

template <class Base, class... T>
std::vector<Base*> all_of_types(World& world) {
    std::vector<Base*> all;
    (std::ranges::copy(ext::behaviours_of<T>(world), std::back_inserter(all)), ...);
    return all;
}

bool is_on_screen(const Panel* panel) {
    return panel != nullptr && panel->screen;
}

template <class Sign>
Sign* unless_on_screen(Sign* sign) {
    return sign != nullptr && !sign->screen ? sign : nullptr;
}

class Gatherer {
public:
    Gatherer(World& world, std::vector<Node>& nodes, Fingerprint& print)
        : spatial_{world.subsystem<Spatial>()}, nodes_{nodes}, print_{print} {}

    /// An actor with nothing to show is passed over, so that its children join its parent's layout.
    void visit(Actor actor, std::uint32_t parent) {
        const Appearance appearance = spatial_.appearance(actor);
        Node node = parts_of(actor);
        if (!appearance.visible || ext::is_dormant(actor) ||
            (parent != no_parent && is_on_screen(node.panel))) {
            return;
        }
        const bool shows = node.panel != nullptr || node.image != nullptr ||
                           node.control != nullptr || node.label != nullptr ||
                           node.gauge != nullptr;
        const auto index = static_cast<std::uint32_t>(nodes_.size());
        if (shows) {
            node.parent = parent;
            node.color = appearance.color;
            node.opacity = appearance.opacity.value_or(1);
            add(node);
        }
        for (const Actor child : actor.children()) {
            visit(child, shows ? index : parent);
        }
        if (shows) {
            nodes_[index].end = static_cast<std::uint32_t>(nodes_.size());
            nodes_[index].has_children = nodes_.size() > index + 1;
        }
    }

private:
    static Node parts_of(Actor actor) {
        return {.actor = actor,
                .panel = actor.get<Panel>(),
                .scroll = actor.get<Scroll>(),
                .image = actor.get<Image>(),
                .control = ext::find<Control>(actor),
                .label = unless_on_screen(actor.get<Label>()),
                .gauge = unless_on_screen(actor.get<Gauge>())};
    }

    void add(Node& node) {
        node.enabled = node.parent == no_parent || nodes_[node.parent].enabled;
        for (Widget* widget :
             std::initializer_list<Widget*>{node.image, node.control, node.scroll, node.panel}) {
            if (widget != nullptr) {
                node.enabled = node.enabled && widget->enabled;
                node.size = glm::max(node.size, widget->size);
                node.grow = std::max(node.grow, widget->grow);
                node.anchor = widget->anchor ? widget->anchor : node.anchor;
                print_.add_fields(widget);
            }
        }
        if (node.parent != no_parent || is_on_screen(node.panel)) {
            node.nudge = glm::vec2{node.actor.get<Hierarchy>()->position()} * glm::vec2{1, -1};
        }
        print_.add_fields(node.label);
        print_.add_fields(node.gauge);
        if (node.label != nullptr) {
            print_.add(node.label->fonts().get());
        }
        if (const TextureData* picture =
                node.image != nullptr ? node.image->picture().get() : nullptr) {
            print_.add(picture, picture->width, picture->height);
        }
        const Color color = node.color.value_or(Color{-1, -1, -1});
        print_.add(node.actor,
                   std::array{static_cast<float>(node.parent), node.enabled ? 1.0F : 0.0F, color.r,
                              color.g, color.b, node.opacity, node.nudge.x, node.nudge.y});
        nodes_.push_back(node);
    }

    const Spatial& spatial_;
    std::vector<Node>& nodes_;
    Fingerprint& print_;
};

}  // namespace

std::vector<Control*> find_controls(World& world) {
    return all_of_types<Control, Button, Toggle, Slider, Choice, TextField, Rebind>(world);
}

std::vector<Actor> find_roots(World& world) {
    std::vector<Widget*> widgets = all_of_types<Widget, Panel, Image>(world);
    std::ranges::copy(find_controls(world), std::back_inserter(widgets));
    std::vector<Actor> roots;
    // Siblings mostly come one after another.
    Actor last_parent;
    bool is_covered = false;
    for (const Widget* widget : widgets) {
        const Actor actor = widget->actor();
        if (const Actor parent = actor.parent(); parent != last_parent) {
            is_covered = ext::SignLayout::covers(last_parent = parent);
        }
        if (!is_covered || is_on_screen(actor.get<Panel>())) {
            roots.push_back(actor);
        }
    }
    std::ranges::sort(roots);
    roots.erase(std::ranges::unique(roots).begin(), roots.end());
    return roots;
}

void gather_nodes(World& world, Actor root, std::vector<Node>& nodes, Fingerprint& print) {
    nodes.clear();
    Gatherer{world, nodes, print}.visit(root, no_parent);
}

}  // namespace troupe::ui
