#pragma once

#include "base/dirty_set.hpp"
#include "change_log.hpp"
#include "transforms.hpp"

#include <algorithm>
#include <vector>

namespace troupe::spatial {

/// Where one lane's actors were before the last step, so that frames can be drawn in between.
class Motion {
public:
    /// A move within a step glides, which means that it is interpolated. A move between steps
    /// jumps.
    enum class Kind : std::uint8_t { glide, jump };

    explicit Motion(Transforms& transforms) : transforms_{transforms} {}

    /// No earlier poses are kept until this is called.
    void enable();
    /// Notes that the actor has a new pose, with no previous pose to interpolate from.
    void placed(std::uint32_t slot) {
        if (gliding_.enabled()) {
            transforms_.previous.forget(slot);
        }
    }
    void propagate(Kind kind);
    void begin_step();

    /// The slots that moved in the last step. Their actors may be gone.
    [[nodiscard]] std::span<const std::uint32_t> gliding() const { return gliding_.slots(); }
    [[nodiscard]] bool is_gliding(std::uint32_t slot) const { return gliding_.contains(slot); }

    /// The slots whose world matrices have changed.
    [[nodiscard]] ChangeLog& moves() { return moves_; }
    /// The slots that have jumped, or have come to rest after gliding.
    [[nodiscard]] ChangeLog& landings() { return landed_; }

    [[nodiscard, TROUPE_ALWAYS_INLINE]] Affine between(std::uint32_t slot, float blend) {
        if (!transforms_.settled()) {
            propagate(Kind::jump);
        }
        const std::uint32_t node = transforms_.node_of(slot);
        if (const std::uint32_t owner = transforms_.slot_at(node);
            blend < 1 && gliding_.contains(owner)) {
            return mix(transforms_.previous[owner], transforms_.world(node), blend);
        }
        return transforms_.world(node);
    }

    /// Visits `between` of each slot, in order.
    void each_between(std::span<const std::uint32_t> slots, float blend, const auto& visit) {
        if (blend < 1 || !transforms_.settled()) {
            std::ranges::for_each(slots, [&](std::uint32_t slot) { visit(between(slot, blend)); });
        } else {
            transforms_.each_world(slots, visit);
        }
    }

private:
    /// Lets each slot of `moved_` glide or land.
    void note_moves(Kind kind);
    static Affine mix(const Affine& from, const Affine& to, float blend);

    Transforms& transforms_;
    base::DirtySet gliding_;
    ChangeLog landed_;
    ChangeLog moves_;
    std::vector<std::uint32_t> moved_;
};

}  // namespace troupe::spatial
