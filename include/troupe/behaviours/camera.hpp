#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/spatial/rays.hpp>

namespace troupe {

/// Shows the world from its actor, looking along -Z. Scale and visibility do not affect a camera.
/// Of the cameras with no `texture_size`, the oldest enabled one in the first lane that has one is
/// used. With no such camera, the view frames everything that is drawn, and the mouse orbits it.
class TROUPE_API Camera : public Behaviour {
public:
    /// Vertical, in degrees.
    float field_of_view = 50;
    /// The nearest and the farthest visible distances, in metres.
    float near_plane = 0.1F;
    float far_plane = 1000;
    /// Above 0, the view has no perspective and is this many metres high.
    float orthographic_height = 0;
    /// If set, the camera draws into a texture of so many pixels, which a `Material` can show. The
    /// texture keeps its last picture while the camera is disabled.
    std::optional<glm::ivec2> texture_size{};

    static void describe(BehaviourType<Camera>& type);

    /// The ray through a place in a view of that aspect, from [0, 0] at the top left to [1, 1].
    [[nodiscard]] Ray ray_through(glm::vec2 place, float aspect) const;

    /// Throws `Error` unless `far_plane` is beyond `near_plane`.
    void start() override;
    void stop() override;

private:
    void require_depth() const;
    void check(Findings& /*findings*/) const { require_depth(); }
    ext::Drawable drawable_;
};

}  // namespace troupe
