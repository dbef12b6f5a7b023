#pragma once

#include <troupe/core/compiler.hpp>

#include "visuals/bounds.hpp"

namespace troupe::visuals {

/// Looks at a world that has no camera of its own.
class TROUPE_API FramingCamera {
public:
    /// Fills the picture with everything that is drawn, the first time that anything is drawn. The
    /// camera then stays put, so that movement in the world looks like movement.
    [[nodiscard]] DrawCamera look_at(const DrawList& list, float aspect);

    /// Turns the world under a pointer that was dragged by so many pixels.
    void orbit(glm::vec2 pixels);
    void zoom(float notches);

private:
    void frame(const DrawList& list, float aspect);
    [[nodiscard]] glm::mat3 axes() const;

    bool has_framed_ = false;
    glm::vec3 pivot_{0};
    float radius_ = 1;
    /// From the pivot, for a picture of that aspect.
    float distance_ = 3;
    float aspect_ = 1;
    float yaw_degrees_ = 30;
    float pitch_degrees_ = -20;
    float zoom_notches_ = 0;
};

}  // namespace troupe::visuals
