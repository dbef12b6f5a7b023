#pragma once

#include <troupe/core/compiler.hpp>

#include "visuals/bounds.hpp"

namespace troupe::visuals {

/// Looks at a world that has no camera of its own.
class TROUPE_API FramingCamera {
public:
    /// Fits everything that is drawn into the picture, the first time that anything is drawn. The
    /// camera then stays put, so that movement in the world looks like movement.
    [[nodiscard]] DrawCamera look_at(const DrawList& list, float aspect);

    /// Turns the world under a pointer that was dragged by so many pixels.
    void orbit(glm::vec2 pixels);
    void zoom(float notches);

private:
    Bounds framed_;
    float yaw_degrees_ = 30;
    float pitch_degrees_ = -20;
    float zoom_notches_ = 0;
};

}  // namespace troupe::visuals
