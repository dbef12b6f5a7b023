// Keeps a syntax tree in step with a text that changes, so that a large text is parsed only once.

#include "json/syntax.hpp"

#include "base/differences.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::json {
namespace {

using base::Difference;

void rebase(std::string_view& piece, const char*& at) {
    piece = {at, piece.size()};
    at += piece.size();
}

void rebase(Node& node, const char*& at) {
    for (std::string_view* piece : {&node.lead, &node.key, &node.colon}) {
        rebase(*piece, at);
    }
    if (node.open) {
        const char* const start = at++;
        rebase(node.head, at);
        for (Node* item : node.items) {
            rebase(*item, at);
        }
        rebase(node.tail, at);
        node.text = {start, ++at};
    } else {
        rebase(node.text, at);
    }
    for (std::string_view* piece : {&node.gap, &node.comma, &node.remark}) {
        rebase(*piece, at);
    }
}

/// It wraps round if the text has shrunk.
std::size_t growth_of(std::span<const Difference> differences) {
    return std::transform_reduce(differences.begin(), differences.end(), std::size_t{0},
                                 std::plus{},
                                 [](const Difference& it) { return it.inserted - it.removed; });
}

/// Takes the leading differences of which the predicate holds.
std::span<const Difference> take_while(std::span<const Difference>& all, const auto& predicate) {
    const auto count = std::ranges::find_if_not(all, predicate) - all.begin();
    return std::exchange(all, all.subspan(count)).first(count);
}

}  // namespace

/// Items that stay, with nothing changed between them.
struct Syntax::Run {
    std::span<Node*> items;
    /// From the first item's value to the end of the last one's, in the new text of the container.
    std::size_t from = 0;
    std::size_t to = 0;
};

void Syntax::commit(std::string_view text) {
    text_ = committed_.assign(text);
    const char* at = text_.data();
    rebase(root_, at);
}

bool Syntax::follow(std::string_view text) {
    const std::vector<Difference> differences = base::differences(text_, text);
    const std::size_t start = root_.lead.size();
    const std::size_t end = start + root_.text.size();
    if (!differences.empty() &&
        (differences.front().at <= start ||
         differences.back().at + differences.back().removed >= end ||
         !follow(root_, differences,
                 text.substr(start, root_.text.size() + growth_of(differences))))) {
        return false;
    }
    commit(text);
    return true;
}

std::vector<Syntax::Run> Syntax::follow_items(Node& container,
                                              std::span<const Difference> differences,
                                              std::string_view text) {
    std::vector<Run> runs;
    bool extends = false;
    std::size_t shift = 0 - offset_of(container);
    for (Node*& item : container.items) {
        const std::size_t start = offset_of(*item);
        const std::size_t end = start + item->text.size();
        const auto before = take_while(
            differences, [&](const Difference& it) { return it.at + it.removed <= start; });
        const auto inside = take_while(differences, [&](const Difference& it) {
            return it.at > start && it.at + it.removed < end;
        });
        const std::size_t from = start + (shift += growth_of(before));
        const std::size_t to = end + (shift += growth_of(inside));
        if ((!differences.empty() && differences.front().at < end) ||
            (!inside.empty() && !follow(*item, inside, text.substr(from, to - from)))) {
            extends = false;
        } else if (std::exchange(extends, true) && before.empty()) {
            runs.back().items = {runs.back().items.data(), &item + 1};
            runs.back().to = to;
        } else {
            runs.push_back({{&item, 1}, from, to});
        }
    }
    return runs;
}

/// Parses the container's new text with a placeholder for each run, and puts the runs back.
bool Syntax::follow(Node& container, std::span<const Difference> differences,
                    std::string_view text) try {
    const std::vector<Run> runs = follow_items(container, differences, text);
    std::string abridged;
    std::vector<std::size_t> marks;
    std::size_t from = 0;
    for (const Run& run : runs) {
        marks.push_back(abridged.append(text, from, run.from - from).size());
        abridged += "[]";
        from = run.to;
    }
    Node parsed;
    set_text(parsed, abridged.append(text, from));
    std::vector<Node*> all;
    std::size_t next = 0;
    for (Node* item : items(&parsed)) {
        item->parent = &container;
        if (next == runs.size() || item->parsed->offset() != marks[next]) {
            all.push_back(item);
            continue;
        }
        const std::span<Node*> kept = runs[next++].items;
        Node& first = *kept.front();
        std::tie(first.lead, first.key, first.colon, first.plain_key) =
            std::tie(item->lead, item->key, item->colon, item->plain_key);
        Node& final = *kept.back();
        std::tie(final.gap, final.comma, final.remark) =
            std::tie(item->gap, item->comma, item->remark);
        all.insert(all.end(), kept.begin(), kept.end());
    }
    if (next != runs.size() || parsed.text.size() != abridged.size() || !parsed.open) {
        return false;
    }
    container.items = std::move(all);
    std::tie(container.head, container.tail, container.open) =
        std::tie(parsed.head, parsed.tail, parsed.open);
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace troupe::json
