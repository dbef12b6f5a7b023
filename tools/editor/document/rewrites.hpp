#pragma once

// Keeps the paths in a document true while its actors move, are copied, and die.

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

/// The new paths of subtrees, by their old ones.
using Moves = std::unordered_map<std::string, std::string>;

/// What must be written differently after the moves.
[[nodiscard]] std::vector<Rewrite> rewrites_for(DocumentState& state, const Moves& moves);
void carry_out(Outline& outline, const std::vector<Rewrite>& rewrites);

/// Has copies name their own parts, and one another's. `originals` has the path of what each was
/// made from.
void turn_inward(DocumentState& state, const Moves& originals);

/// Where those that stay name the dead.
[[nodiscard]] std::vector<Reference> ties_to(DocumentState& state,
                                             const std::vector<std::string>& dead);
/// Gives the nodes that must go, so that nothing names the dead.
[[nodiscard]] std::vector<Node*> cut_ties(DocumentState& state,
                                          const std::vector<std::string>& dead);

/// Inside a prefab, paths to its own parts are relative. The others stay as they are written, so
/// that "../lamp" is the lamp beside each instance.
void make_portable(DocumentState& state, const std::string& top);

}  // namespace troupe::editor
