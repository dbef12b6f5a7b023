#pragma once

#include "panels/diagram_editor.hpp"
#include "panels/links_section.hpp"

namespace troupe::editor {

/// The graph of wires, and the diagrams of the selected actor.
class GraphPanel {
public:
    explicit GraphPanel(Workbench& bench) : bench_{bench} {}

    void draw();
    /// Shows the fields of what has been clicked in the graph. Returns false if nothing has been,
    /// or if the graph was not drawn in this frame.
    bool draw_details();
    void deselect();
    /// Removes what `draw_details` last showed. Returns false if it showed nothing.
    bool remove_selected();
    /// Goes from the wires to each diagram in turn, and back.
    void show_next();
    /// Whether a diagram is shown, to which a node can be added.
    [[nodiscard]] DiagramEditor* diagram();

private:
    struct SelectedLink {
        std::string actor;
        Link kind = Link::wire;
        std::size_t place = 0;
    };

    void refresh();
    void draw_choice();
    void draw_wires();
    void remove_link();
    [[nodiscard]] GraphCanvas::Look look_of_wires() const;

    Workbench& bench_;
    Session& session_ = bench_.session;
    GraphCanvas canvas_;
    FieldTable fields_{bench_};
    LinksSection links_{bench_, fields_};
    std::uint64_t revision_ = 0;
    std::vector<std::string> selection_;
    Graph wires_;
    std::optional<SelectedLink> link_;
    /// None is ever destroyed, since a list that is open may still call it.
    std::map<std::string, DiagramEditor> editors_;
    /// The editors of the last selected actor that had any, and the name of the one that is shown.
    std::vector<DiagramEditor*> offered_;
    std::string shown_;
    bool is_drawn_ = false;
    bool shows_details_ = false;
};

}  // namespace troupe::editor
