#pragma once

#include "view/field_drag.hpp"
#include "view/widgets.hpp"

#include <imgui.h>

#include <set>

namespace troupe::editor {

/// The viewport's gizmos and widgets: drawing them, and dragging their handles.
class FieldTools {
public:
    explicit FieldTools(Session& session) : session_{session} {}

    /// Returns whether a choice has changed.
    bool menu();
    /// Switches the gizmos on or off that subsystems draw themselves. Call it before a draw list is
    /// made.
    void choose_overlays(const std::vector<Actor>& selection);
    /// Call this when the picture has changed. `list` is the shown world's latest.
    void refresh(const std::vector<Actor>& selection, const DrawList& list, const Lens& lens);
    void clear();
    [[nodiscard]] const Widgets& widgets() const { return widgets_; }

    /// Begins a drag, if a handle is at that pixel.
    bool grab_handle(glm::vec2 pixel);
    /// The same, if a selected widget is there that its layout places.
    bool grab_widget(glm::vec2 pixel, const std::vector<Actor>& selection);
    [[nodiscard]] bool dragging() const { return drag_ || reordered_; }
    void drag_to(glm::vec2 pixel, bool snaps);
    void commit();
    void cancel();

    /// `corner` is where the picture is in the window. `mouse` is empty unless it is in the
    /// picture.
    void draw(ImDrawList& out, glm::vec2 corner, std::optional<glm::vec2> mouse) const;

private:
    enum class Shown : std::uint8_t { none, selected, all };

    Session& session_;
    Shown shown_ = Shown::selected;
    /// By their subsystems' names: the overlays that the user has asked for, and those that are on.
    std::set<std::string> asked_;
    std::set<std::string> switched_on_;
    Widgets widgets_;
    Figures selected_;
    Figures others_;
    std::optional<FieldDrag> drag_;
    std::optional<ext::PlacedWidget> reordered_;
    std::optional<Widgets::Gap> gap_;
};

}  // namespace troupe::editor
