#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <cstdint>

namespace troupe {

/// Asks a grid to snap a point. The grid writes its answer into the message, where the caller of
/// `call` finds it, and so do the wires on the grid's actor. A disabled grid leaves it as it is.
struct SnapPoint {
    /// In the world's space.
    glm::vec3 point{0};

    static void describe(MessageType<SnapPoint>& type);
};

/// Lines in its actor's XZ plane, through its origin, to whose crossings points snap. The inherited
/// `visible`, `color` and `opacity` say how it is drawn, and `enabled` whether it snaps.
class Grid : public Behaviour {
public:
    /// Between lines, before the actor's scale.
    float spacing = 1;
    /// How far it is drawn each way from the origin, up to 1,000 lines. Snapping has no edge.
    float extent = 10;
    /// Every so many lines from the origin, one is stronger. With 0, none is.
    std::uint32_t major_every = 5;

    static void describe(BehaviourType<Grid>& type);

    /// The nearest crossing. While it is disabled, or scaled to no area, the point itself.
    [[nodiscard]] glm::vec3 snap(glm::vec3 world_point) const;
    /// The same for the grid on an actor of any lane. With no grid there, the point itself.
    [[nodiscard]] static glm::vec3 snap(World& world, Actor grid, glm::vec3 world_point);

    void start() override;
    void stop() override;

private:
    void answer(SnapPoint& question) const;
    void draw(const glm::mat4& pose, glm::vec4 color, DrawList& list) const;

    /// Other lanes can learn this in no other way.
    [[nodiscard]] bool snaps() const { return enabled; }
    void set_snaps(bool /*snaps*/) {}

    ext::Drawable drawable_;
};

}  // namespace troupe
