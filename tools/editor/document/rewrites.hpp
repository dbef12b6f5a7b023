#pragma once

// Keeps the paths in a document valid while its actors are moved, copied and removed.

#include "document/document_state.hpp"
#include "document/references.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

struct Rewrite {
    Reference reference;
    std::string path;
};

/// Maps the old path of each subtree to its new path.
using Moves = std::unordered_map<std::string, std::string>;

/// The path after the moves. Empty if it is in none of their subtrees.
[[nodiscard]] std::optional<std::string> moved(const Moves& moves, const std::string& path);

/// Adds, for each part of one of the scene's prefabs, its path in each instance.
[[nodiscard]] std::vector<std::string> with_instances(DocumentState& state,
                                                      std::vector<std::string> paths);

/// Returns the references whose paths must change after the moves. A move inside one of the scene's
/// prefabs is a move in each instance too.
[[nodiscard]] std::vector<Rewrite> rewrites_for(DocumentState& state, Moves moves);
void apply_rewrites(Outline& outline, const std::vector<Rewrite>& rewrites);

/// Makes the references in copied subtrees lead to the copies, both within a copy and between
/// copies. `originals` maps the path of each copy to the path of its original.
void retarget_copies(DocumentState& state, const Moves& originals);

/// Returns the references from the remaining actors into the `removed` subtrees.
[[nodiscard]] std::vector<Reference> references_into(DocumentState& state,
                                                     const std::vector<std::string>& removed);
/// Sets the fields that refer into the `removed` subtrees to null. Returns the wires, bindings,
/// overrides and items of lists that refer into them, which the caller must erase.
[[nodiscard]] std::vector<Node*> clear_references_into(DocumentState& state,
                                                       const std::vector<std::string>& removed);

/// Prepares a subtree to become a prefab, by making the paths to its own actors relative. Other
/// paths stay as they are written, so that "../lamp" is the lamp beside each instance.
void make_inner_paths_relative(DocumentState& state, const std::string& top);

}  // namespace troupe::editor
