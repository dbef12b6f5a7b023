#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

#include <cstdint>

namespace troupe {

/// Asks a grid to snap a point. The grid writes its answer into the message, where the caller of
/// `call` and the wires on the grid's actor can read it. A disabled grid leaves the point
/// unchanged.
struct TROUPE_API SnapPoint {
    /// In the world's space.
    glm::vec3 point{0};

    static void describe(MessageType<SnapPoint>& type);
};

/// A grid of lines in its actor's XZ plane, through the actor's origin. Points snap to the lines'
/// crossings. The grid is drawn with the inherited `visible`, `color` and `opacity`, and snaps only
/// while it is enabled.
class TROUPE_API Grid : public Behaviour {
public:
    /// The distance between lines, before the actor's scale.
    float spacing = 1;
    /// How far the grid is drawn each way from the origin, up to 1,000 lines. Snapping is not
    /// limited to this extent.
    float extent = 10;
    /// Every nth line from the origin is drawn stronger. 0 means no such lines.
    std::uint32_t major_every = 5;

    static void describe(BehaviourType<Grid>& type);

    /// The nearest crossing. If the grid is disabled or scaled to no area, returns the point
    /// itself.
    [[nodiscard]] glm::vec3 snap(glm::vec3 world_point) const;
    /// Snaps to the grid on an actor of any lane. If that actor has no grid, returns the point
    /// itself.
    [[nodiscard]] static glm::vec3 snap(World& world, Actor grid, glm::vec3 world_point);

    void start() override;
    void stop() override;

private:
    void answer(SnapPoint& question) const;
    void draw(const glm::mat4& pose, glm::vec4 color, DrawList& list) const;

    /// Publishes `enabled`, which other lanes cannot read in any other way.
    [[nodiscard]] bool snaps() const { return enabled; }
    void set_snaps(bool /*snaps*/) {}

    ext::Drawable drawable_;
};

}  // namespace troupe
