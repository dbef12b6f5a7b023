#pragma once

#include "live/flat_scene.hpp"

namespace troupe::scene {

/// Pairs the nodes of two `FlatScene`s that are the same actor. `FlatScene::none` means no match.
struct Matching {
    /// `was` is indexed by node of the new scene, and `becomes` by node of the old scene.
    std::vector<std::uint32_t> was;
    std::vector<std::uint32_t> becomes;
    /// By node of the new scene: whether `same` holds for the two blueprints.
    std::vector<bool> unchanged;
};

/// Siblings match by name, and unnamed siblings by their contents and order. A remaining node
/// counts as moved if no other node has its name, and as renamed if nothing else about it has
/// changed and no sibling is like it.
Matching match(const FlatScene& before, const FlatScene& after);

/// Whether the behaviour of that type unfolds the same file in both blueprints.
bool unfolds_alike(const Blueprint& a, const Blueprint& b, const core::Type& type);

}  // namespace troupe::scene
