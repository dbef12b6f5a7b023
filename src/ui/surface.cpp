#include "surface.hpp"

#include "gather.hpp"
#include "layout.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/text/unicode.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::ui {

bool Surface::refresh(World& world, float aspect, Fingerprint common) {
    gather_nodes(world, root_, gathered_, common);
    if (gathered_.empty()) {
        return false;
    }
    const Panel* top = gathered_.front().panel;
    const bool is_on_screen = top != nullptr && top->screen;
    const float own_scale = is_on_screen ? root_.get<Hierarchy>()->scale().x : 1;
    common.add(is_on_screen ? aspect : 0, own_scale);
    if (std::exchange(print_, common) == common && !nodes_.empty()) {
        return true;
    }
    nodes_.swap(gathered_);
    fonts_ = world.subsystem<text::Text>().fonts();
    mirrored_ = theme_.mirror && text::is_right_to_left(fonts_->language);
    interactive_ = std::ranges::any_of(
        nodes_, [](const Node& node) { return node.control != nullptr || node.scroll != nullptr; });
    typesetter_.forget_unused();
    view_ = {aspect, 1};
    scale_ = 1;
    if (is_on_screen) {
        constexpr float least_scale = 1e-4F;
        scale_ = std::fmax(own_scale * theme_.scale, least_scale);
        scale_ *= lay_out_on_screen(nodes_, context(), view_ / scale_);
    } else {
        lay_out_in_world(nodes_, context());
    }
    return true;
}

const Node* Surface::find(Actor actor) const {
    const auto found = std::ranges::find(nodes_, actor, &Node::actor);
    return found == nodes_.end() ? nullptr : &*found;
}

const Node* Surface::solid_at(glm::vec2 point) const {
    const Context own = context();
    for (const Node& node : std::views::reverse(nodes_)) {
        if (node.rect.contains(point) && node.clip.contains(point) && node.opacity > 0 &&
            (node.control != nullptr || node.scroll != nullptr ||
             own.background_opacity(node) > 0)) {
            return &node;
        }
    }
    return nullptr;
}

void Surfaces::refresh(Behaviour& owner, float aspect, std::span<const Actor> modals) {
    World& world = owner.world();
    Fingerprint common;
    common.add_fields(&owner, false);
    common.add(world.subsystem<text::Text>().fonts().get());
    const auto& actions = world.subsystem<Input>().actions;
    common.add_value(ext::field_type_of<std::remove_cvref_t<decltype(actions)>>(), &actions);

    std::list<Surface> before = std::exchange(all_, {});
    std::list<Surface> modal;
    for (const Actor root : owner.enabled ? find_roots(world) : std::vector<Actor>{}) {
        auto surface = std::ranges::find(before, root, &Surface::root);
        if (surface == before.end()) {
            surface = before.emplace(before.end(), root, theme_);
        }
        if (surface->refresh(world, aspect, common)) {
            std::list<Surface>& own = surface->is_modal() ? modal : all_;
            own.splice(own.end(), before, surface);
        } else {
            before.erase(surface);
        }
    }
    modal.sort([modals](const Surface& a, const Surface& b) {
        return std::ranges::find(modals, a.root()) < std::ranges::find(modals, b.root());
    });
    all_.splice(all_.end(), modal);
}

const Surface* Surfaces::modal() const {
    return !all_.empty() && all_.back().is_modal() ? &all_.back() : nullptr;
}

bool Surfaces::is_open(const Surface& surface) const {
    return surface.is_interactive() && (modal() == nullptr || modal() == &surface);
}

Surfaces::Found Surfaces::find(Actor actor) const {
    for (const Surface& surface : all_) {
        if (const Node* node = actor ? surface.find(actor) : nullptr) {
            return {&surface, node};
        }
    }
    return {};
}

}  // namespace troupe::ui
