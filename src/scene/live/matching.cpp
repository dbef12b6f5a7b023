#include "live/matching.hpp"

#include "live/comparison.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>

namespace troupe::scene {
namespace {

using Nodes = std::vector<std::uint32_t>;
/// Nodes can match if their keys are equal. A node with no key is left out.
using MatchKey = std::optional<std::size_t>;
using KeyFunction = MatchKey (*)(const FlatScene&, std::uint32_t);

std::size_t with_name(std::size_t sum, const FlatScene& flat, std::uint32_t node) {
    boost::hash_combine(sum, flat.name(node));
    return sum;
}

MatchKey by_contents(const FlatScene& flat, std::uint32_t node) {
    return signature_of(*flat[node].blueprint);
}

MatchKey by_everything(const FlatScene& flat, std::uint32_t node) {
    return with_name(*by_contents(flat, node), flat, node);
}

MatchKey by_name_and_types(const FlatScene& flat, std::uint32_t node) {
    return with_name(boost::hash_value(flat[node].blueprint->recipe), flat, node);
}

MatchKey by_name(const FlatScene& flat, std::uint32_t node) {
    return flat.name(node).empty() ? MatchKey{} : with_name(0, flat, node);
}

MatchKey as_unnamed(const FlatScene& flat, std::uint32_t node) {
    return flat.name(node).empty() ? MatchKey{0} : MatchKey{};
}

/// The parts of a prefab have the same names in every instance.
MatchKey as_movable(const FlatScene& flat, std::uint32_t node) {
    return flat[node].blueprint->written && !flat.name(node).empty() ? by_name(flat, node)
           : flat[node].blueprint->written                           ? by_contents(flat, node)
                                                                     : MatchKey{};
}

class Matcher {
public:
    Matcher(const FlatScene& before, const FlatScene& after)
        : before_{before},
          after_{after},
          result_{Nodes(after.size(), FlatScene::none), Nodes(before.size(), FlatScene::none),
                  std::vector<bool>(after.size())} {}

    Matching run() {
        result_.was[0] = result_.becomes[0] = 0;
        parents_.push_back(0);
        descend();
        pair_off(unmatched(result_.becomes), unmatched(result_.was), as_movable, true);
        for (descend(); !leftovers_.empty(); descend()) {
            for (const auto& [old, fresh] : std::exchange(leftovers_, {})) {
                pair_off(old, fresh, by_contents, true);
                pair_off(old, fresh, as_unnamed, true);
            }
        }
        return std::move(result_);
    }

private:
    static Nodes unmatched(const Nodes& partners) {
        Nodes all;
        for (std::uint32_t node = 0; node < partners.size(); ++node) {
            if (partners[node] == FlatScene::none) {
                all.push_back(node);
            }
        }
        return all;
    }

    /// The nodes of a different model are different actors, whatever their names.
    [[nodiscard]] bool may_pair(std::uint32_t old, std::uint32_t fresh) const {
        const core::Type* unfolder = after_[fresh].unfolded_by;
        return before_[old].unfolded_by == unfolder &&
               (unfolder == nullptr ||
                unfolds_alike(*before_[before_[old].parent].blueprint,
                              *after_[after_[fresh].parent].blueprint, *unfolder));
    }

    void pair(std::uint32_t old, std::uint32_t fresh, bool unchanged) {
        result_.was[fresh] = old;
        result_.becomes[old] = fresh;
        result_.unchanged[fresh] = unchanged;
        if (before_[old].end > old + 1 && after_[fresh].end > fresh + 1) {
            parents_.push_back(fresh);
        }
    }

    /// An abridged reading shares the blueprints of whole trees with the reading before it.
    void pair_trees(std::uint32_t old, std::uint32_t fresh) {
        for (std::uint32_t at = 0; fresh + at < after_[fresh].end; ++at) {
            result_.was[fresh + at] = old + at;
            result_.becomes[old + at] = fresh + at;
            result_.unchanged[fresh + at] = true;
        }
    }

    /// Kept trees keep their order, so one pass finds them.
    void pair_kept(const Nodes& old, const Nodes& fresh) {
        auto next = old.begin();
        for (const std::uint32_t node : fresh) {
            const Blueprint* kept = after_[node].blueprint;
            if (kept->written && kept->place.source != after_.plan.list.blueprint->place.source) {
                const auto found =
                    std::ranges::find(next, old.end(), kept,
                                      [this](std::uint32_t it) { return before_[it].blueprint; });
                if (found == old.end()) {
                    return;
                }
                pair_trees(*found, node);
                next = found + 1;
            }
        }
    }

    bool pair_if_alike(std::uint32_t old, std::uint32_t fresh) {
        const Blueprint& a = *before_[old].blueprint;
        const Blueprint& b = *after_[fresh].blueprint;
        const auto name = [](const Child& child) -> const std::string& {
            return child.blueprint->name;
        };
        const bool alike = before_.name(old) == after_.name(fresh) && same(a, b) &&
                           std::ranges::equal(a.children, b.children, {}, name, name) &&
                           may_pair(old, fresh);
        if (alike) {
            pair(old, fresh, true);
        }
        return alike;
    }

    /// Pairs nodes with equal keys in order or, with `if_alone`, only if each side has just one.
    void pair_off(const Nodes& old, const Nodes& fresh, KeyFunction key_of, bool if_alone) {
        if (old.empty() || fresh.empty()) {
            return;
        }
        boost::unordered_flat_map<std::size_t, std::pair<Nodes, Nodes>> groups;
        for (const std::uint32_t node : old) {
            if (const MatchKey key =
                    result_.becomes[node] == FlatScene::none ? key_of(before_, node) : MatchKey{}) {
                groups[*key].first.push_back(node);
            }
        }
        for (const std::uint32_t node : fresh) {
            if (const MatchKey key =
                    result_.was[node] == FlatScene::none ? key_of(after_, node) : MatchKey{}) {
                groups[*key].second.push_back(node);
            }
        }
        for (const auto& [key, group] : groups) {
            const auto& [from, to] = group;
            const bool doubtful = if_alone && (from.size() > 1 || to.size() > 1);
            for (std::size_t at = 0; !doubtful && at < std::min(from.size(), to.size()); ++at) {
                if (may_pair(from[at], to[at])) {
                    pair(from[at], to[at],
                         same(*before_[from[at]].blueprint, *after_[to[at]].blueprint));
                }
            }
        }
    }

    void match_children(std::uint32_t parent) {
        Nodes old = before_.children(result_.was[parent]);
        Nodes fresh = after_.children(parent);
        if (after_.plan.text) {
            pair_kept(old, fresh);
        }
        std::erase_if(
            old, [this](std::uint32_t node) { return result_.becomes[node] != FlatScene::none; });
        std::erase_if(fresh,
                      [this](std::uint32_t node) { return result_.was[node] != FlatScene::none; });
        const auto [old_end, fresh_end] = std::ranges::mismatch(
            old, fresh, [this](std::uint32_t a, std::uint32_t b) { return pair_if_alike(a, b); });
        old.erase(old.begin(), old_end);
        fresh.erase(fresh.begin(), fresh_end);
        while (!old.empty() && !fresh.empty() && pair_if_alike(old.back(), fresh.back())) {
            old.pop_back();
            fresh.pop_back();
        }
        if (old.empty() || fresh.empty()) {
            return;
        }
        for (const KeyFunction key_of : {by_everything, by_name_and_types, by_name}) {
            pair_off(old, fresh, key_of, false);
        }
        leftovers_.emplace_back(std::move(old), std::move(fresh));
    }

    void descend() {
        while (!parents_.empty()) {
            const std::uint32_t parent = parents_.back();
            parents_.pop_back();
            match_children(parent);
        }
    }

    const FlatScene& before_;
    const FlatScene& after_;
    Matching result_;
    /// Matched nodes of the new scene, whose children have yet to be matched.
    Nodes parents_;
    /// Unmatched old and new siblings, some of which may have been renamed.
    std::vector<std::pair<Nodes, Nodes>> leftovers_;
};

}  // namespace

Matching match(const FlatScene& before, const FlatScene& after) {
    return Matcher{before, after}.run();
}

bool unfolds_alike(const Blueprint& a, const Blueprint& b, const core::Type& type) {
    const meta::Field& file = *type.field(type.description->unfolds);
    const Assignment* one = assignment_to(a.assignments, type, file);
    const Assignment* other = assignment_to(b.assignments, type, file);
    return one != nullptr && other != nullptr
               ? one->type == other->type && one->value == other->value
               : one == other;
}

}  // namespace troupe::scene
