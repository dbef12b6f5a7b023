#include "field_tools.hpp"

#include "document/actor_paths.hpp"
#include "overlay.hpp"
#include "panels/actor_commands.hpp"
#include "ui.hpp"
#include "view/picking.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr ImU32 figure_color = IM_COL32(120, 235, 170, 255);
constexpr ImU32 faint_color = IM_COL32(120, 235, 170, 90);
constexpr ImU32 lit_color = IM_COL32(255, 235, 80, 255);
/// ImGui's lists hold only so many points, and more gizmos could not be told apart.
constexpr std::size_t most_lines = 12'000;

float handle_reach() {
    return ImGui::GetFontSize() / 2;
}

const Gizmo* overlay_of(const meta::BehaviourDescription& type) {
    const auto found = std::ranges::find(type.gizmos, Gizmo::Shape::overlay, &Gizmo::shape);
    return found != type.gizmos.end() ? &*found : nullptr;
}

bool needs(World& world, Actor actor, const meta::BehaviourDescription* subsystem) {
    return actor && std::ranges::any_of(ext::types_of(actor), [&](const auto* type) {
               return std::ranges::count(ext::needs_of(world, *type), subsystem) > 0;
           });
}

}  // namespace

bool FieldTools::menu() {
    bool changed = false;
    for (const auto& [label, shown] : {std::pair{"No gizmos", Shown::none},
                                       {"Gizmos of the selection", Shown::selected},
                                       {"Gizmos of every actor", Shown::all}}) {
        if (ImGui::MenuItem(label, nullptr, shown_ == shown)) {
            shown_ = shown;
            changed = true;
        }
    }
    for (const auto& [name, type] : session_.document().types().subsystems()) {
        if (overlay_of(*type) != nullptr &&
            ImGui::MenuItem(("The gizmo of @" + name).c_str(), nullptr, asked_.contains(name))) {
            changed = asked_.erase(name) > 0 || asked_.insert(name).second;
        }
    }
    return changed;
}

void FieldTools::choose_overlays(const std::vector<Actor>& selection) {
    World& world = session_.world();
    for (const auto& [name, type] : session_.document().types().subsystems()) {
        const Gizmo* overlay = overlay_of(*type);
        const bool is_wanted =
            overlay != nullptr &&
            (asked_.contains(name) ||
             (shown_ != Shown::none && !selection.empty() && needs(world, selection.back(), type)));
        if (is_wanted ? (switched_on_.insert(name), true) : switched_on_.erase(name) > 0) {
            const Value own = session_.scene().setting('@' + name, overlay->value).value_or(false);
            world.find('@' + name).set(overlay->value, is_wanted ? true : own);
        }
    }
}

void FieldTools::clear() {
    widgets_ = {};
    selected_ = others_ = {};
}

void FieldTools::refresh(const std::vector<Actor>& selection, const DrawList& list,
                         const Lens& lens) try {
    World& world = session_.shown();
    clear();
    widgets_ = {world, lens};
    const auto add = [&](const std::vector<Actor>& actors, Figures& figures) {
        for (const Actor actor : actors) {
            if (actor && figures.lines.size() < most_lines / 2 &&
                std::ranges::any_of(ext::types_of(actor),
                                    [](const auto* type) { return !type->gizmos.empty(); })) {
                add_gizmos(world, session_.document().types(), actor,
                           bounds_of(world, list, {actor}).centre(), lens, figures);
            }
        }
    };
    add(shown_ == Shown::none ? std::vector<Actor>{} : selection, selected_);
    add(shown_ == Shown::all ? subtrees(world.roots()) : std::vector<Actor>{}, others_);
    for (const Actor actor : selection) {
        if (const ext::PlacedWidget* widget = widgets_.find(actor)) {
            widgets_.add_figure(*widget, selected_);
        }
    }
    if (session_.playback() != nullptr) {
        selected_.handles.clear();
    }
} catch (const Error& error) {
    session_.say(Severity::warning, error.what());
}

bool FieldTools::grab_handle(glm::vec2 pixel) {
    if (const FieldHandle* handle = selected_.handle_at(pixel, handle_reach())) {
        drag_.emplace(session_, *handle);
    }
    return dragging();
}

bool FieldTools::grab_widget(glm::vec2 pixel, const std::vector<Actor>& selection) {
    const ext::PlacedWidget* under = widgets_.at(pixel, std::numeric_limits<float>::infinity());
    const Actor selected = selection.empty() ? Actor{} : selection.back();
    if (session_.playback() != nullptr || under == nullptr ||
        !ext::is_within(under->actor, selected) || !widgets_.is_laid_out(selected)) {
        return false;
    }
    if (const ext::PlacedWidget& widget = *widgets_.find(selected); widget.place_property.empty()) {
        reordered_ = widget;
    } else {
        drag_.emplace(session_, widgets_.mover(widget, pixel));
    }
    return true;
}

void FieldTools::drag_to(glm::vec2 pixel, bool snaps) {
    if (drag_) {
        drag_->drag_to(pixel, snaps);
    } else if (reordered_) {
        gap_ = widgets_.gap_at(*reordered_, pixel);
    }
}

void FieldTools::commit() {
    if (drag_) {
        drag_->commit();
    } else if (reordered_ && gap_) {
        const std::string sibling = session_.path_of(gap_->sibling);
        reparent(session_, {session_.path_of(reordered_->actor)}, parent_path(sibling),
                 gap_->is_after ? next_sibling(session_, sibling) : sibling);
    }
    cancel();
}

void FieldTools::cancel() {
    drag_.reset();
    reordered_.reset();
    gap_.reset();
}

void FieldTools::draw(ImDrawList& out, glm::vec2 corner, std::optional<glm::vec2> mouse) const {
    const auto line = [&](const std::array<glm::vec2, 2>& ends, ImU32 color, float width) {
        out.AddLine(to_imgui(corner + ends[0]), to_imgui(corner + ends[1]), color, width);
    };
    for (const auto& [figures, color] :
         {std::pair{&others_, faint_color}, {&selected_, figure_color}}) {
        for (const auto& ends : figures->lines) {
            line(ends, color, 1);
        }
    }
    if (gap_) {
        line(gap_->line, lit_color, 3);
    }
    const FieldHandle* lit =
        mouse && !dragging() ? selected_.handle_at(*mouse, handle_reach()) : nullptr;
    for (const FieldHandle& handle : selected_.handles) {
        const ImVec2 centre = to_imgui(corner + handle.pixel);
        const float radius = handle_reach() * 0.6F;
        out.AddCircleFilled(centre, radius + 1.5F, IM_COL32(0, 0, 0, 200));
        out.AddCircleFilled(centre, radius,
                            &handle == lit  ? lit_color
                            : handle.is_set ? IM_COL32(60, 255, 150, 255)
                                            : faint_color);
    }
    if (mouse && (lit != nullptr || drag_)) {
        draw_caption(out, corner + *mouse + ImGui::GetFontSize(), IM_COL32_WHITE,
                     drag_ ? drag_->caption() : lit->property);
    }
}

}  // namespace troupe::editor
