#include "panels/tree_rows.hpp"

#include "play/playback.hpp"

#include <algorithm>

namespace troupe::editor {

std::size_t find_in_any_case(std::string_view text, std::string_view part) {
    const auto lower = [](char it) { return it >= 'A' && it <= 'Z' ? it - 'A' + 'a' : it; };
    const auto found = std::ranges::search(text, part, {}, lower, lower);
    return found.empty() && !part.empty() ? std::string_view::npos : found.begin() - text.begin();
}

const std::vector<TreeRows::Row>& TreeRows::rows() {
    const Playback* playback = session_.playback();
    const std::uint64_t played = playback != nullptr ? playback->tree_revision() : 0;
    if (const bool has_played = std::exchange(played_, played) != played;
        std::exchange(revision_, session_.revision()) != session_.revision() || has_played) {
        paths_.clear();
        flatten();
        if (!search_.empty()) {
            keep_matches();
        }
    }
    return rows_;
}

void TreeRows::flatten() {
    rows_.clear();
    std::vector<Row> waiting;
    const auto queue = [&](const std::vector<Actor>& actors, int depth) {
        std::for_each(actors.rbegin(), actors.rend(),
                      [&](Actor actor) { waiting.push_back({actor, depth}); });
    };
    queue(session_.shown().roots(), 0);
    while (!waiting.empty()) {
        Row& row = rows_.emplace_back(waiting.back());
        waiting.pop_back();
        const std::vector<Actor> children = row.actor.children();
        row.has_children = !children.empty();
        if (row.has_children) {
            const auto chosen = opened_.empty() ? opened_.end() : opened_.find(row.actor.path());
            row.open =
                !search_.empty() || (chosen != opened_.end() ? chosen->second : starts_open());
        }
        if (row.open) {
            queue(children, row.depth + 1);
        }
    }
}

void TreeRows::keep_matches() {
    const auto has_it = [&](const std::string& text) {
        return find_in_any_case(text, search_) != std::string_view::npos;
    };
    std::vector<Row> kept;
    std::for_each(rows_.rbegin(), rows_.rend(), [&](Row row) {
        row.matches = has_it(row.actor.name()) || std::ranges::any_of(row.actor.tags(), has_it);
        row.open = row.has_children = !kept.empty() && kept.back().actor.parent() == row.actor;
        if (row.matches || row.open) {
            kept.push_back(row);
        }
    });
    rows_.assign(kept.rbegin(), kept.rend());
}

const std::string& TreeRows::path(std::size_t row) {
    const Actor actor = rows().at(row).actor;
    const auto [entry, added] = paths_.try_emplace(row);
    if (added) {
        entry->second = session_.path_of(actor);
    }
    return entry->second;
}

std::size_t TreeRows::row_of(Actor actor) {
    const std::vector<Row>& all = rows();
    return std::ranges::find(all, actor, &Row::actor) - all.begin();
}

void TreeRows::search(const std::string& text) {
    if (std::exchange(search_, text) != text) {
        revision_ = 0;
    }
}

void TreeRows::set_open(Actor actor, bool open) {
    const auto [entry, added] = opened_.try_emplace(actor.path(), starts_open());
    if (std::exchange(entry->second, open) != open) {
        revision_ = 0;
    }
}

void TreeRows::reveal(Actor actor) {
    for (Actor above = actor.parent(); above; above = above.parent()) {
        set_open(above, true);
    }
}

}  // namespace troupe::editor
