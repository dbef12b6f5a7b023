#include "json_mutator.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <utility>

namespace troupe::fuzz {
namespace {

// clang-format off
constexpr std::array numbers{
    "0", "1", "2", "3", "-1", "0.5", "-0.0", "1e-9", "1e-30", "1e-45", "5e-324", "255", "65536",
    "16777216", "2147483647", "-2147483648", "4294967295", "1099511627777", "9223372036854775807",
    "-9223372036854775808", "18446744073709551615", "1e19", "1e30", "3.4e38", "-3.4e38", "1.7e308"};
constexpr std::array oddities{
    "null", "true", "false", "0", "[]", "{}", "[0, 0, 0]", R"("")", R"(".")", R"("..")", R"("/")",
    R"("@world")", R"("input.json")", R"("\u0000")", R"("{}{")", R"("inf")", R"("nan")"};
// clang-format on

struct Node {
    /// Where its key begins, or `from` if it has none.
    std::size_t entry = 0;
    std::size_t from = 0;
    std::size_t to = 0;
    /// An item has its list's, and "[]".
    std::string key;
    std::optional<std::size_t> parent;
    /// The "type" that it names, or else its key.
    std::string role;
};

std::size_t end_of_token(std::string_view text, std::size_t at) {
    if (text[at] != '"') {
        return std::min(text.find_first_of(" \r\n\",:[]{}", at + 1), text.size());
    }
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
    }
    return std::min(at + 1, text.size());
}

std::vector<Node> scan(std::string_view text) {
    std::vector<Node> nodes;
    Node next;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \r\n,:", at)) < text.size();) {
        const bool opens = text[at] == '[' || text[at] == '{';
        if (text.substr(at).starts_with("//")) {
            at = text.find('\n', at);
        } else if (text[at] == ']' || text[at] == '}') {
            if (++at; next.parent) {
                nodes[*next.parent].to = at;
                next.parent = nodes[*next.parent].parent;
            }
        } else if (const std::size_t end = opens ? at + 1 : end_of_token(text, at);
                   !opens && text.substr(end).starts_with(':')) {
            next.key = text.substr(at, end - at);
            next.entry = std::exchange(at, end);
        } else {
            if (next.key.empty()) {
                next.key = (next.parent ? nodes[*next.parent].key.substr(0, 64) : "") + "[]";
                next.entry = at;
            } else if (next.key == R"("type")" && next.parent) {
                nodes[*next.parent].role = text.substr(at, end - at);
            }
            nodes.push_back({next.entry, std::exchange(at, end), end, next.key, next.parent,
                             std::exchange(next.key, {})});
            next.parent = opens ? nodes.size() - 1 : next.parent;
        }
    }
    return nodes;
}

std::string holder_of(const Node& node, const std::vector<Node>& nodes) {
    return node.parent ? nodes[*node.parent].role : "";
}

void add_once(std::vector<std::string>& pieces, std::string_view piece) {
    constexpr std::size_t longest = 1000;
    if (piece.size() <= longest && std::ranges::find(pieces, piece) == pieces.end()) {
        pieces.emplace_back(piece);
    }
}

std::string one_of(const auto& pieces, const std::string& key, Dice& dice) {
    const auto found = pieces.find(key);
    return found == pieces.end() || found->second.empty() ? dice.pick(oddities)
                                                          : dice.pick(found->second);
}

}  // namespace

void JsonMutator::learn(std::string_view text) {
    const std::vector<Node> nodes = scan(text);
    for (const Node& node : nodes) {
        add_once(values_[node.key], text.substr(node.from, node.to - node.from));
        add_once(entries_[holder_of(node, nodes)], text.substr(node.entry, node.to - node.entry));
    }
}

std::optional<std::string> JsonMutator::mutate(std::string text, Dice& dice) const {
    const std::vector<Node> nodes = scan(text);
    if (nodes.empty()) {
        return std::nullopt;
    }
    const Node& node = dice.pick(nodes);
    const std::string separator = node.parent ? "," : "\n";
    switch (dice.below(10)) {
    case 0:
        return text.erase(node.entry, node.to - node.entry + (text[node.to] == ',' ? 1 : 0));
    case 1:
        return text.insert(node.to, separator + text.substr(node.entry, node.to - node.entry));
    case 2:
    case 3:
        return text.insert(node.to, separator + one_of(entries_, holder_of(node, nodes), dice));
    default:
        const std::size_t size = node.to - node.from;
        return text.replace(node.from, size,
                            other_than(text.substr(node.from, size), node.key, dice));
    }
}

std::string JsonMutator::other_than(std::string_view value, const std::string& key,
                                    Dice& dice) const {
    if (dice.one_in(8)) {
        return dice.pick(oddities);
    }
    if (value.find_first_of("-0123456789") == 0) {
        return dice.pick(numbers);
    }
    // A save holds a region's actors as JSON within a string.
    if (std::string inner; value.starts_with(R"("{\")")) {
        std::istringstream{std::string{value}} >> std::quoted(inner);
        return (std::ostringstream{} << std::quoted(mutate(inner, dice).value_or(""))).str();
    }
    return one_of(values_, key, dice);
}

}  // namespace troupe::fuzz
