#pragma once

// A lane owns whole trees of actors, with its own storage, queue, ids and random stream. Nothing
// in it is shared, so one thread at a time can run it without locks.

#include "core/lifecycle.hpp"
#include "core/message_queue.hpp"
#include "core/names.hpp"
#include "core/pool.hpp"
#include "core/router.hpp"
#include "core/tag_index.hpp"
#include "core/tickets.hpp"

#include <vector>

namespace troupe::detail {

class Lane {
public:
    Lane(Engine& owner, std::uint32_t number);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    ~Lane() { anchor.lane = nullptr; }

    /// Null for 0.
    [[nodiscard]] Actor actor(Key key) const {
        return key == 0 ? Actor{} : Access::handle<Actor>(&anchor, key);
    }
    [[nodiscard]] Pool& pool(const Type& type) { return pools[type.index]; }
    /// The living children; of `no_slot`, the roots.
    [[nodiscard]] std::vector<Actor> children(std::uint32_t parent);
    /// `no_slot` for null. Throws `Error` if it cannot be a parent in this lane.
    [[nodiscard]] std::uint32_t parent_slot(Actor parent);

    Engine& engine;
    Anchor& anchor;
    ActorStore actors;
    Names names;
    TagIndex tags{actors};
    Links links{actors};
    Tickets tickets{actors, links};
    MessageQueue queue;
    std::vector<Pool> pools;
    Lifecycle lifecycle{*this};
    Router router{*this};
    Random random;
    /// Null unless the world is traced.
    std::unique_ptr<Tracer> tracer;
    /// Scratch space for spawning.
    std::vector<const Type*> listed;
};

/// Null for a null handle, or when its world is gone.
inline Lane* lane_of(const auto& handle) {
    const Anchor* anchor = Access::anchor(handle);
    return anchor == nullptr ? nullptr : anchor->lane;
}

}  // namespace troupe::detail
