#pragma once

#include "trail.hpp"

#include <troupe/visuals/draw_list.hpp>

namespace troupe::particles {

/// The trails that look alike, and the ring of their particles. A frame adds only the newborn. The
/// ring is made anew from the trails when it is full, or when most of its trails have left.
class Kind {
public:
    explicit Kind(ParticleLook look) : drawn_{.look = std::move(look)} {}

    [[nodiscard]] const ParticleLook& look() const { return drawn_.look; }
    void set_look(const ParticleLook& look) { drawn_.look = look; }
    [[nodiscard]] std::size_t trails() const { return trails_; }

    /// A trail must leave before it is destroyed.
    void join(const Trail& trail);
    void leave(const Trail& trail);

    /// Returns the size of the ring. Call it from the draw callback of `frame`. No frame will show
    /// a time before `earliest`.
    std::size_t draw(const ext::Drawable& frame, double earliest, DrawList& list);

private:
    struct Member {
        /// Null once it has left. Its place stays, since particles in the ring refer to it.
        const Trail* trail;
        std::uint64_t births_taken = 0;
    };
    struct NewBirth {
        const Birth* birth;
        std::size_t member;
    };

    /// In an order that does not depend on how often frames are drawn.
    [[nodiscard]] std::vector<NewBirth> take_births();
    [[nodiscard]] bool has_room_for(const std::vector<NewBirth>& births) const;
    void start_ring();

    std::vector<Member> members_;
    std::size_t trails_ = 0;
    std::shared_ptr<std::vector<DrawParticle>> ring_;
    /// For each birth in the ring, the number after its last particle, and when all are dead.
    std::deque<std::pair<std::uint64_t, double>> deaths_;
    DrawParticles drawn_;
};

}  // namespace troupe::particles
