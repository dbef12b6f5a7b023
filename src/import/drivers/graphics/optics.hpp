/// A model's cameras and lights: the form in which each format's reader returns them, and their
/// conversion to behaviours.
#pragma once

#include "drivers/driver.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::import {

/// Where a camera or a light is.
struct Mount {
    Node* node = nullptr;
    /// The rotation from -Z to the direction in which the format has the camera or light look.
    glm::quat turn{1, 0, 0, 0};
};

/// In metres and degrees.
struct SourceCamera {
    Mount mount;
    double field_of_view = 50;
    double orthographic_height = 0;
    double near_plane = 0.1;
    /// 0 means infinite.
    double far_plane = 0;
};

struct SourceLight {
    Mount mount;
    /// As `Light` spells it.
    std::string kind = "point";
    /// In the file's colour space, scaled so that its largest component is 1.
    glm::vec3 color{1};
    double intensity = 1;
    /// Set if the format does not use the inverse square law. It holds the divisor's constant,
    /// linear and quadratic coefficients, for a distance in metres.
    std::optional<glm::dvec3> attenuation{};
    double cone_degrees = 60;
    double cone_softness = 0.2;
    double range = 0;
};

struct Optics {
    std::vector<SourceCamera> cameras;
    std::vector<SourceLight> lights;
};

[[nodiscard]] Optics assimp_optics(Job& job);
[[nodiscard]] Optics collada_optics(Job& job);
[[nodiscard]] Optics gltf_optics(Job& job);

/// Converts a horizontal field of view to a vertical one, in degrees. `aspect` is width over
/// height.
[[nodiscard]] double vertical_view(double horizontal, double aspect);

/// Splits a colour that is premultiplied by intensity into the light's colour and intensity.
void set_brightness(SourceLight& light, const glm::vec3& color);

/// Gives the nodes their `Camera`s and `Light`s. Call this after the meshes are added.
void add_optics(Job& job);

}  // namespace troupe::import
