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
    for (Reference& reference : references_near(state, moves)) {
        const std::string holder = moved(reference.holder);
        const std::string target = moved(reference.target);
        if (full_path(holder, reference.written) == target) {
            continue;
        }
        if (reference.kind == Reference::Kind::override_key && !is_within(target, holder)) {
            throw Error{fmt::format(R"("{}" has an override of "{}", so it must stay inside)",
                                    last_part(holder), reference.written)};
        }
        std::string path =
            reference.written.starts_with('/') ? target : relative_path(holder, target);
        rewrites.push_back({std::move(reference), std::move(path)});
    }
    return rewrites;
}

void carry_out(Outline& outline, const std::vector<Rewrite>& rewrites) {
    for (const auto& [reference, path] : rewrites) {
        reference.rewrite(outline, path);
    }
}

void turn_inward(DocumentState& state, const Moves& originals) {
    for (const Reference& reference : references_near(state, originals)) {
        const auto* copy = move_of(originals, reference.holder);
        if (copy != nullptr && is_within(reference.target, copy->second)) {
            const std::string target = copy->first + reference.target.substr(copy->second.size());
            reference.rewrite(state.outline(), reference.written.starts_with('/')
                                                   ? target
                                                   : relative_path(reference.holder, target));
        }
    }
}

std::vector<Node*> cut_ties(DocumentState& state, const std::vector<std::string>& dead) {
    const std::unordered_set<std::string> tops{dead.begin(), dead.end()};
    const auto dies = [&](std::string path) {
        while (!path.empty() && !tops.contains(path)) {
            path = parent_path(path);
        }
        return !path.empty();
    };
    std::vector<Node*> going;
    for (const Reference& reference : references_near(state.outline(), state.types, dead)) {
        if (!dies(reference.target) || dies(reference.holder)) {
            continue;
        }
        if (reference.kind == Reference::Kind::field) {
            state.outline().assign(*reference.node, nullptr);
        } else {
            const bool is_key = reference.kind == Reference::Kind::override_key;
            going.push_back(is_key ? reference.node : reference.node->parent);
        }
    }
    return going;
}

void make_portable(DocumentState& state, const std::string& top) {
    for (const Reference& reference : references_near(state.outline(), state.types, {top})) {
        const bool inward = is_within(reference.target, top);
        const std::string path =
            inward ? relative_path(reference.holder, reference.target) : reference.target;
        if (is_within(reference.holder, top) && inward == reference.written.starts_with('/') &&
            !is_numbered(path)) {
            reference.rewrite(state.outline(), path);
        }
    }
}

}  // namespace troupe::editor
