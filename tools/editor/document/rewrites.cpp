#include "document/rewrites.hpp"

#include "document/actor_paths.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace troupe::editor {
namespace {

/// The entry for the subtree that holds the path, or null.
const Moves::value_type* move_of(const Moves& moves, std::string path) {
    for (; !path.empty(); path = parent_path(path)) {
        if (const auto found = moves.find(path); found != moves.end()) {
            return &*found;
        }
    }
    return nullptr;
}

std::vector<Reference> references_near(DocumentState& state, const Moves& moves) {
    std::vector<std::string> tops;
    for (const auto& [from, to] : moves) {
        tops.push_back(from);
    }
    return tops.empty() ? std::vector<Reference>{}
                        : references_near(state.outline(), state.types, tops);
}

}  // namespace

std::vector<Rewrite> rewrites_for(DocumentState& state, const Moves& moves) {
    const auto moved = [&](const std::string& path) {
        const auto* move = move_of(moves, path);
        return move != nullptr ? move->second + path.substr(move->first.size()) : path;
    };
    std::vector<Rewrite> rewrites;
    std::unordered_map<const Node*, std::string> for_all_instances;
    for (Reference& reference : references_near(state, moves)) {
        const std::string holder = moved(reference.holder);
        const std::string target = moved(reference.target);
        std::string path = reference.written;
        if (full_path(holder, path) != target) {
            path = path.starts_with('/') ? target : relative_path(holder, target);
        }
        if (reference.kind == Reference::Kind::override_key && !is_within(target, holder)) {
            throw Error{fmt::format(R"("{}" has an override of "{}", so it must stay inside)",
                                    last_part(holder), reference.written)};
        }
        const auto [agreed, is_first] = for_all_instances.try_emplace(reference.node, path);
        if (agreed->second != path) {
            throw Error{fmt::format(R"(the prefab "{}" names "{}", and its other instances need )"
                                    "that path as it is",
                                    reference.prefab, reference.written)};
        }
        if (is_first && path != reference.written) {
            rewrites.push_back({std::move(reference), std::move(path)});
        }
    }
    return rewrites;
}

void apply_rewrites(Outline& outline, const std::vector<Rewrite>& rewrites) {
    for (const auto& [reference, path] : rewrites) {
        reference.rewrite(outline, path);
    }
}

void retarget_copies(DocumentState& state, const Moves& originals) {
    Moves copies;
    for (const auto& [copy, original] : originals) {
        copies[original] = copy;
    }
    for (const Reference& reference : references_near(state, originals)) {
        const auto* copied = move_of(copies, reference.target);
        if (copied != nullptr && reference.prefab.empty() &&
            move_of(originals, reference.holder) != nullptr) {
            const std::string target =
                copied->second + reference.target.substr(copied->first.size());
            reference.rewrite(state.outline(), reference.written.starts_with('/')
                                                   ? target
                                                   : relative_path(reference.holder, target));
        }
    }
}

std::vector<Reference> references_into(DocumentState& state,
                                       const std::vector<std::string>& removed) {
    const std::unordered_set<std::string> tops{removed.begin(), removed.end()};
    const auto is_removed = [&](std::string path) {
        while (!path.empty() && !tops.contains(path)) {
            path = parent_path(path);
        }
        return !path.empty();
    };
    std::unordered_set<const Node*> seen;
    std::vector<Reference> references = references_near(state.outline(), state.types, removed);
    std::erase_if(references, [&](const Reference& each) {
        return !is_removed(each.target) || is_removed(each.holder) ||
               !seen.insert(each.node).second;
    });
    return references;
}

std::vector<Node*> clear_references_into(DocumentState& state,
                                         const std::vector<std::string>& removed) {
    std::vector<Node*> to_erase;
    for (const Reference& reference : references_into(state, removed)) {
        if (reference.kind == Reference::Kind::field) {
            state.outline().assign(*reference.node, nullptr);
        } else {
            const bool is_key = reference.kind == Reference::Kind::override_key;
            to_erase.push_back(is_key                      ? reference.node
                               : reference.user != nullptr ? reference.user
                                                           : reference.node->parent);
        }
    }
    // One wire may lead to several of the actors.
    std::ranges::sort(to_erase);
    to_erase.erase(std::ranges::unique(to_erase).begin(), to_erase.end());
    return to_erase;
}

void make_inner_paths_relative(DocumentState& state, const std::string& top) {
    for (const Reference& reference : references_near(state.outline(), state.types, {top})) {
        const std::string path = relative_path(reference.holder, reference.target);
        if (is_within(reference.holder, top) && is_within(reference.target, top) &&
            reference.written.starts_with('/') && !is_numbered(path)) {
            reference.rewrite(state.outline(), path);
        }
    }
}

}  // namespace troupe::editor
