/// A model's cameras and lights, as each format's reader finds them and as they become behaviours.
#pragma once

#include "drivers/driver.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace troupe::import {

/// Where a camera or a light is.
struct Mount {
    Node* node = nullptr;
    /// From looking along -Z to the way that the format has it look.
    glm::quat turn{1, 0, 0, 0};
};

/// In metres and degrees.
struct SourceCamera {
    Mount mount;
    double field_of_view = 50;
    double orthographic_height = 0;
    double near_plane = 0.1;
    /// 0 for no end.
    double far_plane = 0;
};

struct SourceLight {
    Mount mount;
    /// As `Light` spells it.
    std::string kind = "point";
    /// In the file's colour space, with 1 as its largest part.
    glm::vec3 color{1};
    double intensity = 1;
    /// Where the format does not use the inverse square: the divisor's terms for 1, the distance in
    /// metres and its square.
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

/// Both are in degrees, for a picture whose width is `aspect` times its height.
[[nodiscard]] double vertical_view(double horizontal, double aspect);

/// Sets the colour and the intensity from a colour that has been multiplied by it.
void set_brightness(SourceLight& light, const glm::vec3& color);

/// Gives the nodes their `Camera`s and `Light`s. It comes after the meshes.
void add_optics(Job& job);

}  // namespace troupe::import
