#pragma once

#include "panels/field_table.hpp"
#include "panels/graph_canvas.hpp"

namespace troupe::editor {

/// Edits one diagram of one actor, such as a state machine's states or a procedure's steps.
class DiagramEditor {
public:
    DiagramEditor(Workbench& bench, std::string actor, const meta::BehaviourDescription& type,
                  Diagram diagram);

    /// Such as "Procedure.steps".
    [[nodiscard]] std::string name() const { return key_of(diagram_.nodes); }
    [[nodiscard]] const std::string& actor() const { return actor_; }

    void draw(GraphCanvas& canvas);
    [[nodiscard]] bool has_selection() const {
        return selected_ && selected_->place < items_of(selected_->field).size();
    }
    void deselect() { selected_.reset(); }
    /// Shows the fields of the selected node or edge.
    void draw_details(FieldTable& fields);
    void ask_for_node();
    void remove_selected();

private:
    /// An index into the nodes or the edges.
    struct Item {
        std::string field;
        std::size_t place = 0;
    };

    [[nodiscard]] std::string key_of(const std::string& field) const { return type_ + '.' + field; }
    [[nodiscard]] Value::List items_of(const std::string& field) const;
    [[nodiscard]] const meta::Field& field_named(const std::string& field) const;
    [[nodiscard]] std::vector<std::string> active_names() const;
    [[nodiscard]] std::optional<Item> item_at(const Graph& graph, GraphCanvas::Part part) const;

    /// Adds the item that `make` gives to the end of a list, and selects it.
    void append(const std::string& field, const ValueFactory& make);
    void join(const Graph& graph, std::size_t from, std::optional<std::size_t> to);
    void remove(const Graph& graph, const Item& item);
    /// Asks what sets off a new item of that list, which starts as `item`.
    void ask_trigger(const std::string& field, const Value& item);
    void ask_message(const std::string& field, const Value& item, const std::string& from);
    void ask_condition(const std::string& field, const Value& item);

    Workbench& bench_;
    Session& session_ = bench_.session;
    std::string actor_;
    std::string type_;
    Diagram diagram_;
    std::optional<Item> selected_;
    /// In play: the active nodes, those before them, and the step in which they changed.
    std::vector<std::string> active_;
    std::vector<std::string> was_active_;
    std::uint64_t changed_at_ = 0;
};

/// How brightly something glows that happened in that step of the play, from 0 to 1.
[[nodiscard]] float glow_of(World& world, std::uint64_t step);

}  // namespace troupe::editor
