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

/// The path of the prefab, such as "/:gun", if the path is that of one of its parts.
std::string prefab_around(const std::string& path) {
    const std::size_t end = path.find('/', 1);
    return path.starts_with("/:") && end != std::string::npos ? path.substr(0, end) : "";
}

/// The paths of the prefab's instances, including those inside instances of other prefabs.
std::vector<std::string> instances_of(DocumentState& state, const std::string& prefab) {
    const std::vector<FileUse> uses = files_in(state.outline(), state.types);
    std::vector<std::string> all{prefab};
    for (std::size_t next = 0; next < all.size(); ++next) {
        const std::string path = all[next];
        for (const FileUse& use : path.starts_with("/:") ? uses : std::vector<FileUse>{}) {
            const std::string top = "/:" + use.node->string();
            if (!use.instance.empty() && is_within(path, top) && !is_within(use.instance, top)) {
                all.push_back(use.instance + path.substr(top.size()));
            }
        }
    }
    all.erase(all.begin());
    return all;
}

}  // namespace

std::optional<std::string> moved(const Moves& moves, const std::string& path) {
    const auto* move = move_of(moves, path);
    return move != nullptr ? std::optional{move->second + path.substr(move->first.size())}
                           : std::nullopt;
}

std::vector<std::string> with_instances(DocumentState& state, std::vector<std::string> paths) {
    for (const std::string& path : std::vector{paths}) {
        if (const std::string prefab = prefab_around(path); !prefab.empty()) {
            for (const std::string& instance : instances_of(state, prefab)) {
                paths.push_back(instance + path.substr(prefab.size()));
            }
        }
    }
    return paths;
}

std::vector<Rewrite> rewrites_for(DocumentState& state, Moves moves) {
    for (const auto& [from, to] : Moves{moves}) {
        if (const std::string prefab = prefab_around(from);
            !prefab.empty() && prefab == prefab_around(to)) {
            for (const std::string& instance : instances_of(state, prefab)) {
                moves[instance + from.substr(prefab.size())] = instance + to.substr(prefab.size());
            }
        }
    }
    std::vector<Rewrite> rewrites;
    std::unordered_map<const Node*, std::string> for_all_instances;
    for (Reference& reference : references_near(state, moves)) {
        const std::string holder = moved(moves, reference.holder).value_or(reference.holder);
        const std::string target = moved(moves, reference.target).value_or(reference.target);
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
    if (removed.empty()) {
        return {};
    }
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
        if (reference.kind == Reference::Kind::field && !reference.node->parent->is_list()) {
            state.outline().assign(*reference.node, nullptr);
        } else {
            const bool is_whole = reference.kind != Reference::Kind::wire &&
                                  reference.kind != Reference::Kind::binding;
            to_erase.push_back(is_whole                    ? reference.node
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
