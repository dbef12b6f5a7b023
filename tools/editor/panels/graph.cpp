#include "panels/graph.hpp"

#include "document/types.hpp"
#include "json/writer.hpp"
#include "view/survey.hpp"

#include <troupe/ext/actors.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

/// More than this could not be read at once.
constexpr std::size_t most_connections = 80;

std::size_t box_for(Graph& graph, const std::string& key) {
    const auto found = std::ranges::find(graph, key, &GraphBox::key);
    if (found == graph.end()) {
        graph.push_back({key});
        return graph.size() - 1;
    }
    return found - graph.begin();
}

/// Puts each box to the right of the first box that leads to it.
void choose_columns(Graph& graph, bool starts_at_first) {
    std::vector<std::vector<std::size_t>> onward(graph.size());
    std::vector<bool> is_led_to(graph.size());
    for (std::size_t box = 0; box < graph.size(); ++box) {
        for (const GraphLine& line : graph[box].lines) {
            if (const std::size_t other = line.to.value_or(box); other != box) {
                onward[line.is_binding ? other : box].push_back(line.is_binding ? box : other);
                is_led_to[line.is_binding ? box : other] = true;
            }
        }
    }
    std::vector<bool> is_placed(graph.size());
    for (const bool any : {starts_at_first, true}) {
        for (std::size_t start = 0; start < graph.size(); ++start) {
            std::vector<std::size_t> queue((any || !is_led_to[start]) && !is_placed[start] ? 1 : 0,
                                           start);
            for (std::size_t next = 0; next < queue.size(); ++next) {
                is_placed[start] = true;
                for (const std::size_t to : onward[queue[next]]) {
                    if (!is_placed[to]) {
                        is_placed[to] = true;
                        graph[to].column = graph[queue[next]].column + 1;
                        queue.push_back(to);
                    }
                }
            }
        }
    }
}

std::string text_at(const Value& item, std::string_view key) {
    const Value* found = item.find(key);
    return found != nullptr && !found->is_null() ? found->text() : "";
}

/// Such as "on Reached", "after 3" or "if bar < 1".
std::string trigger_of(const Value& item) {
    std::string text;
    for (const char* key : {"on", "after", "if"}) {
        if (const std::string part = text_at(item, key); !part.empty()) {
            text += (text.empty() ? "" : ", ") + (key + (' ' + part));
        }
    }
    return text;
}

}  // namespace

Graph graph_of_wires(Session& session) {
    std::vector<Actor> selection;
    for (const std::string& path : session.selection()) {
        selection.push_back(session.actor_at(path));
    }
    std::erase(selection, Actor{});
    selection.resize(std::min(selection.size(), most_connections));
    std::vector<Connection> connections =
        connections_of(session.scene(), actors_to_ask(session.world(), selection));
    if (connections.size() > most_connections) {
        std::erase_if(connections, [&](const Connection& it) {
            return !selection.empty() && std::ranges::none_of(selection, [&](Actor top) {
                return ext::is_within(it.from, top) || ext::is_within(it.to, top);
            });
        });
        connections.resize(std::min(connections.size(), 4 * most_connections));
    }
    Graph graph;
    for (const auto& [from, to, binding, label, sent, place] : connections) {
        const std::size_t holder = box_for(graph, session.path_of(binding ? to : from));
        const Actor other = binding ? from : to;
        const auto end =
            other ? std::optional{box_for(graph, session.path_of(other))} : std::nullopt;
        graph[holder].lines.push_back({label, end, place, binding, sent});
    }
    for (const Actor actor : selection) {
        box_for(graph, session.path_of(actor));
    }
    choose_columns(graph, false);
    return graph;
}

Graph graph_of(const Diagram& diagram, const Value& nodes, const Value& edges) {
    Graph graph;
    std::string group;
    for (const Value& node : json::items_of(nodes).value_or(Value::List{})) {
        const bool is_struct = std::holds_alternative<Value::Map>(node.data());
        const bool joins = std::exchange(group, text_at(node, "group")) == group && !group.empty();
        GraphBox box{is_struct ? text_at(node, "name") : node.text()};
        box.column = graph.empty() ? 0 : graph.back().column + (joins ? 0 : 1);
        if (is_struct) {
            box.lines.push_back({trigger_of(node)});
        }
        for (GraphBox& earlier : graph) {
            if (diagram.is_sequence && earlier.column + 1 == box.column) {
                earlier.next.push_back(graph.size());
            }
        }
        graph.push_back(std::move(box));
    }
    std::size_t place = 0;
    for (const Value& edge : json::items_of(edges).value_or(Value::List{})) {
        const std::size_t from = box_for(graph, text_at(edge, "from"));
        const std::size_t to = box_for(graph, text_at(edge, "to"));
        graph[from].lines.push_back({trigger_of(edge), to, place++});
    }
    if (place > 0) {
        std::ranges::for_each(graph, [](GraphBox& box) { box.column = 0; });
        choose_columns(graph, true);
    }
    return graph;
}

}  // namespace troupe::editor
