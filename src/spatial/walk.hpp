#pragma once

#include "core/tree_hooks.hpp"

#include <type_traits>

namespace troupe::spatial {

/// Visits the descendants of `top`, parents first. If `visit` returns false for a slot, that slot's
/// descendants are skipped. The walk stops as soon as `done()` is true.
template <class Visit, class Done = std::false_type>
void walk_below(std::span<const core::TreeLinks> tree, std::uint32_t top, Visit visit,
                Done done = {}) {
    std::uint32_t slot = tree[top].first_child;
    while (slot != core::no_slot && !done()) {
        if (visit(slot) && tree[slot].first_child != core::no_slot) {
            slot = tree[slot].first_child;
            continue;
        }
        while (slot != top && tree[slot].next == core::no_slot) {
            slot = tree[slot].parent;
        }
        slot = slot == top ? core::no_slot : tree[slot].next;
    }
}

}  // namespace troupe::spatial
