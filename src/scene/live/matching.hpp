#pragma once

#include "live/flat_scene.hpp"

namespace troupe::scene {

/// Which actors of two outlines are the same actor. Each list has `FlatScene::none` for no match.
struct Matching {
    /// By node of the new outline, and by node of the old.
    std::vector<std::uint32_t> was;
    std::vector<std::uint32_t> becomes;
    /// By node of the new: `same` holds for the two blueprints.
    std::vector<bool> unchanged;
};

/// Siblings match by name, and unnamed ones by what they hold and by their order. Of the rest, one
/// has moved if no other has its name, and has been renamed if nothing else about
/// it has changed and no sibling is like it.
Matching match(const FlatScene& before, const FlatScene& after);

/// Whether the behaviour of that type unfolds the same file in both.
bool unfolds_alike(const Blueprint& a, const Blueprint& b, const core::Type& type);

}  // namespace troupe::scene
