#pragma once

#include "read/declared_types.hpp"

#include <troupe/scene/scene.hpp>

#include <vector>

namespace troupe::scene {

/// The types that a world's files declare after an edit.
struct NewTypes {
    /// The world's own types, with those added or replaced.
    Registry registry;
    DeclaredTypes declared;
};

/// Gives a running world the types. A property that still has its old default gets the new one.
/// Returns a warning for each type that no script declares any more.
std::vector<Fault> take_types(World& world, NewTypes types);

}  // namespace troupe::scene
