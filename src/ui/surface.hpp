#pragma once

#include "fingerprint.hpp"
#include "node.hpp"

#include <list>
#include <span>

namespace troupe::ui {

/// One shown tree with its layout, which is a function of the world's state and is only cached
/// here. The tree's own space has Y down, and its origin at the view's centre or the root's actor.
class Surface {
public:
    Surface(Actor root, const Theme& theme) : root_{root}, theme_{theme} {}

    /// Lays the tree out again if it has changed. Returns false if it is hidden. `common` covers
    /// what all trees depend on.
    bool refresh(World& world, float aspect, Fingerprint common);

    [[nodiscard]] Actor root() const { return root_; }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// Null if the actor is not shown in this tree.
    [[nodiscard]] const Node* find(Actor actor) const;
    /// The nearest node, from that one upward, that `accept` takes; or null.
    [[nodiscard]] const Node* upward(const Node* node, const auto& accept) const {
        while (node != nullptr && !accept(*node)) {
            node = node->parent == no_parent ? nullptr : &nodes_[node->parent];
        }
        return node;
    }
    /// The topmost control, scroll or background at that point, or null.
    [[nodiscard]] const Node* solid_at(glm::vec2 point) const;

    [[nodiscard]] bool on_screen() const { return panel() != nullptr && panel()->screen; }
    [[nodiscard]] bool is_modal() const { return panel() != nullptr && panel()->modal; }
    /// Whether it has a control or a scroll. A tree with neither lets all input pass.
    [[nodiscard]] bool is_interactive() const { return interactive_; }
    /// From the tree's space to heights of the view, or to its actor's space.
    [[nodiscard]] float scale() const { return scale_; }
    /// The view, in the tree's space. It means nothing for a tree in the world.
    [[nodiscard]] Rect view() const { return {view_ / -2.0F / scale_, view_ / scale_}; }
    [[nodiscard]] Context context() const { return {theme_, fonts_, typesetter_, mirrored_}; }
    /// It changes with the layout.
    [[nodiscard]] const Fingerprint& fingerprint() const { return print_; }

    /// What was last drawn, and a fingerprint of what that showed.
    DrawPanel drawn;
    Fingerprint drawn_print;

private:
    [[nodiscard]] const Panel* panel() const { return nodes_.front().panel; }

    Actor root_;
    const Theme& theme_;
    std::vector<Node> nodes_;
    std::vector<Node> gathered_;
    Fingerprint print_;
    std::shared_ptr<const text::Fonts> fonts_;
    mutable text::Typesetter typesetter_;
    glm::vec2 view_{1};
    float scale_ = 1;
    bool mirrored_ = false;
    bool interactive_ = false;
};

/// A world's shown trees, for a view of one shape.
class Surfaces {
public:
    explicit Surfaces(const Theme& theme) : theme_{theme} {}

    /// Call it before any use, while no lane is running. `owner` has the theme's fields, and shows
    /// nothing while it is disabled. `modals` are the roots that were modal before, from the bottom
    /// to the top.
    void refresh(Behaviour& owner, float aspect, std::span<const Actor> modals);

    /// From the bottom to the top: oldest first, and then the modal ones as they were shown.
    [[nodiscard]] std::list<Surface>& all() { return all_; }
    /// The topmost modal tree, or null.
    [[nodiscard]] const Surface* modal() const;
    /// Whether a tree may have input: it is interactive, and no other is modal.
    [[nodiscard]] bool is_open(const Surface& surface) const;

    struct Found {
        const Surface* surface = nullptr;
        const Node* node = nullptr;
    };
    [[nodiscard]] Found find(Actor actor) const;

private:
    const Theme& theme_;
    std::list<Surface> all_;
};

}  // namespace troupe::ui
