#include "panels/diagram_editor.hpp"

#include "json/writer.hpp"
#include "panels/arithmetic.hpp"
#include "panels/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr const char* on_message = "a message";
constexpr const char* on_condition = "a condition";
constexpr const char* on_time = "a time";

/// The field of that name in a list's items, or null.
const meta::Field* item_field(const meta::Field& list, std::string_view name) {
    const meta::FieldType& item = *list.type->element;
    return item.kind == meta::Kind::structure ? field_for(&item.structure(), name) : nullptr;
}

Value with(const Value& map, const std::string& key, const Value& entry) {
    return with_entry(map, key, &entry);
}

}  // namespace

float glow_of(World& world, std::uint64_t step) {
    constexpr double seconds = 0.8;
    const double age = static_cast<double>(world.steps() - step) / world.steps_per_second();
    return static_cast<float>(std::max(1 - (age / seconds), 0.0));
}

DiagramEditor::DiagramEditor(Workbench& bench, std::string actor,
                             const meta::BehaviourDescription& type, Diagram diagram)
    : bench_{bench},
      actor_{std::move(actor)},
      type_{bench.types.format().name_of(type)},
      diagram_{std::move(diagram)} {}

const meta::Field& DiagramEditor::field_named(const std::string& field) const {
    return *bench_.types.property(key_of(field)).field;
}

Value::List DiagramEditor::items_of(const std::string& field) const {
    const auto value =
        field.empty() ? std::optional<Value>{} : value_to_edit(session_, actor_, key_of(field));
    return json::items_of(value.value_or(Value{})).value_or(Value::List{});
}

std::vector<std::string> DiagramEditor::active_names() const try {
    const Actor live = session_.playback() != nullptr ? session_.shown_at(actor_) : Actor{};
    const Value value =
        live && !diagram_.active.empty() ? live.value(key_of(diagram_.active)) : Value::List{};
    return json::items_of(value) ? value.as<std::vector<std::string>>() : std::vector{value.text()};
} catch (const Error&) {
    return {};
}

std::optional<DiagramEditor::Item> DiagramEditor::item_at(const Graph& graph,
                                                          GraphCanvas::Part part) const {
    if (const auto edge = part.line ? graph[part.box].lines[*part.line].place : std::nullopt) {
        return Item{diagram_.edges, *edge};
    }
    return graph[part.box].key.empty() ? std::nullopt
                                       : std::optional{Item{diagram_.nodes, part.box}};
}

void DiagramEditor::draw(GraphCanvas& canvas) {
    using Part = GraphCanvas::Part;
    const Graph graph = graph_of(diagram_, items_of(diagram_.nodes), items_of(diagram_.edges));
    if (const auto now = active_names(); now != active_) {
        was_active_ = std::exchange(active_, now);
        changed_at_ = session_.shown().steps();
    }
    const auto glow = [&](Part part) {
        const auto is_in = [&](const auto& names, std::size_t box) {
            return std::ranges::count(names, graph[box].key) > 0;
        };
        const auto to = part.line ? graph[part.box].lines[*part.line].to : std::nullopt;
        return !to ? (is_in(active_, part.box) ? 1.0F : 0.0F)
               : is_in(active_, *to) && is_in(was_active_, part.box)
                   ? glow_of(session_.shown(), changed_at_)
                   : 0;
    };
    const auto is_selected = [&](Part part) {
        const std::optional<Item> item = item_at(graph, part);
        return item && selected_ && item->field == selected_->field &&
               item->place == selected_->place;
    };
    const auto [kind, part, to] =
        canvas.draw(actor_ + ':' + name(), graph,
                    {glow, is_selected,
                     diagram_.is_sequence      ? "Drag to the box that is to come next"
                     : !diagram_.edges.empty() ? "Drag to another box to join them"
                                               : ""});
    using enum GraphCanvas::Action::Kind;
    if (kind == select) {
        selected_ = item_at(graph, part);
    } else if (const auto item = kind == remove ? item_at(graph, part) : std::nullopt) {
        bench_.later([this, graph, item] { this->remove(graph, *item); });
    } else if (kind == join) {
        bench_.later([this, graph, from = part.box, onto = to] { this->join(graph, from, onto); });
    }
}

void DiagramEditor::draw_details(FieldTable& fields) {
    if (!selected_) {
        return;
    }
    const Value::List items = items_of(selected_->field);
    const meta::Field& field = field_named(selected_->field);
    const std::string row = fmt::format("{}:{} {}", actor_, key_of(field.name), selected_->place);
    const Slot list{.type = field.type,
                    .value = items,
                    .set =
                        [this, row, key = key_of(field.name)](const ValueFactory& make) {
                            bench_.edit(row, [&](Document& document) {
                                set_for_all(session_, document, {actor_}, key, {}, make);
                            });
                        },
                    .hints = {.scope = {.actor = actor_}}};
    if (FieldTable::begin()) {
        fields.row({.label = fmt::format("{}, item {}", field.name, selected_->place + 1),
                    .doc = field.doc,
                    .where = row,
                    .slot = item_slot(list, field.type->element,
                                      std::make_shared<const Value::List>(items), selected_->place),
                    .starts_open = true});
        FieldTable::end();
    }
}

void DiagramEditor::append(const std::string& field, const ValueFactory& make) {
    Value::List items = items_of(field);
    const bool done = bench_.edit({}, [&](Document& document) {
        std::string holder = actor_;
        items.push_back(make(document, holder));
        document.contents().set(holder, key_of(field), items);
    });
    selected_ = done ? Item{field, items.size() - 1} : selected_;
}

void DiagramEditor::ask_for_node() {
    bench_.choose(
        fmt::format("Name the new item of {}", name()), {},
        [this](const std::string& name) {
            const meta::Field& nodes = field_named(diagram_.nodes);
            item_field(nodes, "name") != nullptr
                ? ask_trigger(nodes.name, Value::Map{{"name", name}})
                : append(nodes.name, constant(name));
        },
        Workbench::Typing::also_answers);
}

void DiagramEditor::join(const Graph& graph, std::size_t from, std::optional<std::size_t> to) {
    if (to && diagram_.is_sequence) {
        Value::List items = items_of(diagram_.nodes);
        const auto at = [&](std::size_t place) {
            return items.begin() + static_cast<std::ptrdiff_t>(place);
        };
        *to > from ? std::rotate(at(from + 1), at(*to), at(*to + 1))
                   : std::rotate(at(*to), at(*to + 1), at(from + 1));
        selected_.reset();
        bench_.edit(actor_ + ':' + name(),
                    [&](Document& document) { document.contents().set(actor_, name(), items); });
    } else if (!diagram_.is_sequence) {
        const auto chosen = [this, source = graph[from].key](const std::string& target) {
            const Value edge = source.empty() ? Value::Map{} : Value::Map{{"from", source}};
            ask_trigger(diagram_.edges, with(edge, "to", target));
        };
        Choices names;
        for (const GraphBox& box : graph) {
            if (!box.key.empty()) {
                names.push_back({box.key});
            }
        }
        to ? chosen(graph[*to].key) : bench_.choose("Lead to…", names, chosen);
    }
}

void DiagramEditor::remove(const Graph& graph, const Item& item) {
    selected_.reset();
    Value::List items = items_of(item.field);
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(item.place));
    Value::List edges = item.field == diagram_.nodes ? items_of(diagram_.edges) : Value::List{};
    const std::size_t joined = std::erase_if(edges, [&](const Value& edge) {
        return std::ranges::any_of(
            std::array{edge.find("from"), edge.find("to")}, [&](const Value* end) {
                return end != nullptr && end->text() == graph[item.place].key;
            });
    });
    bench_.edit({}, [&](Document& document) {
        document.contents().set(actor_, key_of(item.field), items);
        if (joined > 0) {
            document.contents().set(actor_, key_of(diagram_.edges), edges);
        }
    });
}

void DiagramEditor::remove_selected() {
    if (const std::optional<Item> item = selected_; item && has_selection()) {
        remove(graph_of(diagram_, items_of(diagram_.nodes), items_of(diagram_.edges)), *item);
    }
}

void DiagramEditor::ask_trigger(const std::string& field, const Value& item) {
    const meta::Field& list = field_named(field);
    const meta::Field* after = item_field(list, "after");
    Choices ways;
    for (const auto& [way, has] :
         {std::pair{on_message, item_field(list, "on") != nullptr},
          {on_condition, item_field(list, "if") != nullptr},
          {on_time, after != nullptr && after->type->kind != meta::Kind::string}}) {
        if (has) {
            ways.push_back({way});
        }
    }
    const auto chosen = [this, field, item](const std::string& way) {
        const meta::Field* from = item_field(field_named(field), "from");
        if (way == on_condition) {
            ask_condition(field, item);
        } else if (way == on_time) {
            bench_.ask("After how many seconds?", "1",
                       [this, field, item](const std::string& typed) {
                           append(field, [&](Document&, std::string&) {
                               return with(item, "after", evaluate(typed));
                           });
                       });
        } else if (from != nullptr && from->type->kind == meta::Kind::actor) {
            bench_.choose_actor(
                "Which actor gets or sends it?", {},
                [this, field, item](const std::string& other) { ask_message(field, item, other); });
        } else {
            ask_message(field, item, actor_);
        }
    };
    ways.empty() ? append(field, constant(item)) : bench_.choose("What sets it off?", ways, chosen);
}

void DiagramEditor::ask_message(const std::string& field, const Value& item,
                                const std::string& from) {
    bench_.choose("Which message?", messages_from(session_, bench_.types, from),
                  [=, this](const std::string& on) {
                      append(field, [&](Document& document, std::string& holder) {
                          if (from == holder) {
                              return with(item, "on", on);
                          }
                          const PathReference reference = document.actors().reference(holder, from);
                          holder = reference.holder;
                          return with(with(item, "from", reference.written), "on", on);
                      });
                  });
}

void DiagramEditor::ask_condition(const std::string& field, const Value& item) {
    bench_.choose_address("The condition reads", [=, this](const std::string& other,
                                                           const std::string& property) {
        const std::string name = name_for(property, {});
        const ExpressionScope scope{actor_, Value::Map{{name, other + ':' + property}}};
        bench_.ask(
            fmt::format("Type the condition, such as {} > 1", name), {},
            [=, this](const std::string& condition) {
                append(field, [&](Document& document, std::string& holder) {
                    const Value uses =
                        Value::Map{{name, address_of(document, holder, other, property)}};
                    return with(with(item, "using", uses), "if", condition);
                });
            },
            [this, scope](const std::string& typed) { return fault_in(session_, typed, scope); });
    });
}

}  // namespace troupe::editor
