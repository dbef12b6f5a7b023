#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <vector>

namespace troupe::scene {

/// Chooses the pieces for one step, in ascending order: those from the cursor on that fit in
/// `count` actors, and at least one, each with all the pieces that it needs. `Pieces` must have
/// `count()`, and `done`, `size` and `each_need`, which take a piece.
template <class Pieces>
std::vector<std::uint32_t> choose_pieces(const Pieces& pieces, std::uint64_t& cursor,
                                         std::uint64_t count) {
    std::vector<std::uint32_t> chosen;
    std::unordered_set<std::uint32_t> ahead;
    std::uint64_t actors = 0;
    for (; cursor < pieces.count(); ++cursor) {
        const auto next = static_cast<std::uint32_t>(cursor);
        if (pieces.done(next) || ahead.contains(next)) {
            continue;
        }
        const std::size_t before = chosen.size();
        chosen.push_back(next);
        for (std::size_t index = before; index < chosen.size(); ++index) {
            actors += pieces.size(chosen[index]);
            pieces.each_need(chosen[index], [&](std::uint32_t need) {
                if (need > next && !pieces.done(need) && ahead.insert(need).second) {
                    chosen.push_back(need);
                }
            });
        }
        if (actors > count && before > 0) {
            chosen.resize(before);
            break;
        }
    }
    std::ranges::sort(chosen);
    return chosen;
}

}  // namespace troupe::scene
