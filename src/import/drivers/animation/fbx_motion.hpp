#pragma once

#include "drivers/animation/fbx_curve.hpp"

#include <glm/mat4x4.hpp>

namespace troupe::import {

/// The pose of one FBX node during a take, from the file's own curves. Assimp keeps only the keys'
/// values, and turns from one rotation to the next by the shortest way.
class FbxMotion {
public:
    /// `playing` holds the take's curve nodes.
    FbxMotion(const FbxObject& model, const std::set<const FbxObject*>& playing);

    /// Whether this is a better motion than Assimp's keys give.
    [[nodiscard]] bool improves_on_assimp() const;
    [[nodiscard]] std::vector<double> times() const;
    /// The node's matrix at a time of the file, without its geometric transform.
    [[nodiscard]] glm::dmat4 at(double time) const;

private:
    struct Vector {
        glm::dvec3 rest{0};
        std::array<FbxCurve, 3> curves{};

        [[nodiscard]] glm::dvec3 at(double time) const;
    };

    /// The translation, the rotation and the scaling.
    std::array<Vector, 3> vectors_;
    /// The constant factors before the rotation, between it and the scaling, and after the scaling.
    std::array<glm::dmat4, 3> pivots_{};
    std::size_t rotation_order_ = 0;
    /// Whether several layers of the take animate one property.
    bool is_layered_ = false;
};

}  // namespace troupe::import
