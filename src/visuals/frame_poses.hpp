#pragma once

#include <troupe/ext/drawable.hpp>
#include <troupe/ext/feeds.hpp>

#include <map>
#include <unordered_map>

namespace troupe::visuals {

/// Where each actor is drawn in one frame: between its last two poses, unless it is under a latch.
class FramePoses {
public:
    explicit FramePoses(World& world) : world_{world} {}

    /// The world must have a feed of `drawn_moves`.
    void begin_frame(float blend, const std::map<Actor, ext::Latch>& latches);
    [[nodiscard]] float blend() const { return blend_; }
    /// The live actors that are under a latch, or were in the last frame.
    [[nodiscard]] std::span<const Actor> latched() const { return changes_; }

    [[nodiscard]] glm::mat4 matrix(Actor actor) const;
    /// A faster form of `matrix`, for an actor of that lane.
    [[nodiscard]] glm::mat4 matrix(Actor actor, const ext::LaneView& lane) const;

private:
    void place_subtree(Actor root, const std::map<Actor, ext::Latch>& latches);

    World& world_;
    float blend_ = 1;
    std::unordered_map<Actor, glm::mat4> latched_;
    std::vector<Actor> changes_;
};

}  // namespace troupe::visuals
