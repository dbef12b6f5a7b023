#include "panels/graph_panel.hpp"

#include "as_label.hpp"
#include "play/playback.hpp"
#include "shell/ui.hpp"

#include <algorithm>
#include <ranges>

namespace troupe::editor {

void GraphPanel::refresh() {
    const bool has_selected =
        std::exchange(selection_, session_.selection()) != session_.selection();
    if (std::exchange(revision_, session_.revision()) == session_.revision() && !has_selected) {
        return;
    }
    if (has_selected) {
        deselect();
    }
    wires_ = graph_of_wires(session_);
    const auto diagrams_of = [this](const std::string& actor) {
        std::vector<DiagramEditor*> all;
        const AuthoredActor authored = session_.authored(actor).value_or(AuthoredActor{});
        for (const AuthoredBehaviour& behaviour : authored.behaviours) {
            for (const Diagram& diagram : behaviour.description->diagrams) {
                all.push_back(&editors_
                                   .try_emplace(actor + ':' + behaviour.type + '.' + diagram.nodes,
                                                bench_, actor, *behaviour.description, diagram)
                                   .first->second);
            }
        }
        return all;
    };
    // A diagram stays while the user selects the actors that it is about.
    const std::vector<DiagramEditor*> own = diagrams_of(session_.selected());
    offered_ = own.empty() && !offered_.empty() ? diagrams_of(offered_.front()->actor()) : own;
}

DiagramEditor* GraphPanel::diagram() {
    refresh();
    const auto found = std::ranges::find(offered_, shown_, &DiagramEditor::name);
    return found != offered_.end() ? *found : nullptr;
}

void GraphPanel::show_next() {
    const DiagramEditor* now = diagram();
    const auto next = now == nullptr ? offered_.begin() : std::ranges::find(offered_, now) + 1;
    shown_ = next != offered_.end() ? (*next)->name() : "";
}

void GraphPanel::draw_choice() {
    if (toggle_button("Wires", diagram() == nullptr, "Ctrl+G goes to the next graph")) {
        shown_.clear();
    }
    for (DiagramEditor* editor : offered_) {
        ImGui::SameLine(0, 2);
        if (toggle_button(editor->name().c_str(), editor == diagram(), editor->actor().c_str())) {
            shown_ = editor->name();
        }
    }
    if (DiagramEditor* editor = diagram()) {
        ImGui::SameLine();
        if (toggle_button("Add", false, "Adds a box (Ctrl+Shift+G)")) {
            editor->ask_for_node();
        }
        ImGui::SameLine();
        ImGui::TextDisabled("%s", editor->actor().c_str());
    }
}

void GraphPanel::draw() {
    is_drawn_ = true;
    draw_choice();
    ImGui::BeginChild("canvas", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    diagram() != nullptr ? diagram()->draw(canvas_) : draw_wires();
    ImGui::EndChild();
}

void GraphPanel::deselect() {
    link_.reset();
    std::ranges::for_each(offered_, &DiagramEditor::deselect);
}

bool GraphPanel::remove_selected() {
    if (shows_details_) {
        DiagramEditor* editor = diagram();
        editor != nullptr ? editor->remove_selected() : remove_link();
    }
    return shows_details_;
}

void GraphPanel::remove_link() {
    if (const auto link = std::exchange(link_, std::nullopt)) {
        bench_.edit_later({}, [link](Document& document) {
            document.contents().remove_link(link->actor, link->kind, link->place);
        });
    }
}

bool GraphPanel::draw_details() {
    DiagramEditor* editor = is_drawn_ ? diagram() : nullptr;
    shows_details_ = std::exchange(is_drawn_, false) &&
                     (editor != nullptr ? editor->has_selection() : link_.has_value());
    if (!shows_details_) {
        return false;
    }
    const std::string actor = editor != nullptr ? editor->actor() : link_->actor;
    if (editor != nullptr) {
        editor->draw_details(fields_);
    } else if (!links_.draw_link(actor, link_->kind, link_->place)) {
        link_.reset();
    }
    if (ImGui::Button(("Show all of " + as_label(actor)).c_str(), {-FLT_MIN, 0})) {
        deselect();
        bench_.later([this, actor] { session_.select({actor}); });
    }
    fields_.controls().end_frame();
    return true;
}

GraphCanvas::Look GraphPanel::look_of_wires() const {
    using Part = GraphCanvas::Part;
    // How recently each message went from one path to another.
    std::map<std::tuple<std::string, std::string, std::string>, float> recent;
    if (Playback* playback = session_.playback()) {
        for (const Delivery& line : std::views::reverse(playback->messages().all())) {
            const float glow = glow_of(playback->world(), line.step);
            if (glow == 0) {
                break;
            }
            recent.try_emplace({line.type, line.from, line.to}, glow);
        }
    }
    const auto glow = [this, recent](Part part) {
        const GraphLine* line =
            part.line && !recent.empty() ? &wires_[part.box].lines[*part.line] : nullptr;
        if (line == nullptr || !line->to) {
            return 0.0F;
        }
        const auto path = [this](std::size_t box) {
            const std::string& key = wires_[box].key;
            return key.starts_with('@') ? key : session_.shown_at(key).path();
        };
        const auto found = recent.find({line->sent, path(part.box), path(*line->to)});
        return found != recent.end() ? found->second : 0;
    };
    const auto is_selected = [this](Part part) {
        const GraphBox& box = wires_[part.box];
        if (!part.line) {
            return session_.is_selected(box.key);
        }
        const GraphLine& line = box.lines[*part.line];
        return link_ && link_->actor == box.key && link_->place == line.place &&
               (link_->kind == Link::binding) == line.is_binding;
    };
    return {glow, is_selected, "Drag to another box to add a wire, or click to choose from a list"};
}

void GraphPanel::draw_wires() {
    if (wires_.empty()) {
        ImGui::TextDisabled("Select actors to wire them here.");
        return;
    }
    const auto [kind, part, to] = canvas_.draw(session_.opened_prefab(), wires_, look_of_wires());
    using enum GraphCanvas::Action::Kind;
    if (kind == none) {
        return;
    }
    const std::string actor = wires_[part.box].key;
    const GraphLine line = part.line ? wires_[part.box].lines[*part.line] : GraphLine{};
    link_ = line.place ? std::optional{SelectedLink{
                             actor, line.is_binding ? Link::binding : Link::wire, *line.place}}
                       : std::nullopt;
    if (kind == join) {
        links_.add_wire(actor, to ? wires_[*to].key : "");
    } else if (kind == remove && link_) {
        remove_link();
    } else if (part.line && !line.place) {
        session_.say(Severity::info,
                     "This comes with the prefab. Open the prefab to change it (Ctrl+I).");
    }
    if (kind == select && !actor.starts_with('@') && (!part.line || !line.place)) {
        bench_.later([this, actor] { session_.select({actor}); });
    }
}

}  // namespace troupe::editor
