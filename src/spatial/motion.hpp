#pragma once

#include "core/changes.hpp"
#include "spatial/transforms.hpp"

#include <vector>

namespace troupe::detail {

/// Where one lane's actors were before the last step, so that frames can be drawn in between.
class Motion {
public:
    /// A move within a step glides, and one between steps jumps.
    enum class Kind : std::uint8_t { glide, jump };

    explicit Motion(Transforms& transforms) : transforms_{transforms} {}

    /// Until then, nothing is remembered.
    void enable();
    /// The actor has a new pose, with no past.
    void placed(std::uint32_t slot);
    void propagate(Kind kind);
    void begin_step();

    /// The slots that moved in the last step. Their actors may be gone.
    [[nodiscard]] std::span<const std::uint32_t> gliding() const { return gliding_.slots(); }
    /// Fills the list with those, and with the others that have moved since the last call.
    void take_moves(std::vector<std::uint32_t>& slots);

    [[nodiscard, gnu::always_inline]] Affine between(std::uint32_t slot, float blend) {
        if (!transforms_.settled()) {
            propagate(Kind::jump);
        }
        const std::uint32_t node = transforms_.node_of(slot);
        if (const std::uint32_t owner = transforms_.slot_at(node);
            blend < 1 && gliding_.contains(owner)) {
            return mix(previous_[owner], transforms_.world(node), blend);
        }
        return transforms_.world(node);
    }

private:
    static Affine mix(const Affine& from, const Affine& to, float blend);

    Transforms& transforms_;
    Changes gliding_;
    /// Those that jumped, or came to rest, since `take_moves`.
    Changes landed_;
    /// By slot.
    GrowingArray<Affine> previous_;
    std::vector<bool> is_new_;
    std::vector<std::uint32_t> moved_;
};

}  // namespace troupe::detail
