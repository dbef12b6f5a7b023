#pragma once

#include "temporary_file.hpp"

#include <troupe/core/world.hpp>

#include <glm/mat4x4.hpp>

namespace troupe::benchmark {

/// Skinned figures of 53 joints and about 5,000 triangles that stand in rows under the sun. Half of
/// them play one clip, and the others blend two. One in four also waves on a layer.
class AnimatedCrowd {
public:
    explicit AnimatedCrowd(std::size_t characters);

    [[nodiscard]] World& world() { return world_; }
    /// The pose of a camera that sees them all.
    [[nodiscard]] glm::mat4 viewpoint() const;

private:
    TemporaryFile model_;
    World world_;
    float width_;
};

}  // namespace troupe::benchmark
