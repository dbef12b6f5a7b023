#pragma once

#include "core/tree_hooks.hpp"

#include <type_traits>

namespace troupe::detail {

/// Visits the descendants of `top`, parents first, and leaves out those of a slot for which
/// `visit` returns false. It gives up as soon as `done()`.
template <class Visit, class Done = std::false_type>
void walk_below(std::span<const Family> tree, std::uint32_t top, Visit visit, Done done = {}) {
    std::uint32_t slot = tree[top].first_child;
    while (slot != no_slot && !done()) {
        if (visit(slot) && tree[slot].first_child != no_slot) {
            slot = tree[slot].first_child;
            continue;
        }
        while (slot != top && tree[slot].next == no_slot) {
            slot = tree[slot].parent;
        }
        slot = slot == top ? no_slot : tree[slot].next;
    }
}

inline std::uint32_t slot_of(Actor actor) {
    return slot_of(Access::key(actor));
}

}  // namespace troupe::detail
