#pragma once

#include "buffer.hpp"
#include "eyes.hpp"

namespace troupe::renderer {

/// Cuts each eye's view into a grid of clusters, and lists the lamps that reach each one, so that a
/// pixel visits only those. The grid has equal tiles on screen, and slices that grow with depth.
class Clusters {
public:
    /// Each sphere is a lamp's reach: its centre relative to the eyes' centre, and its radius.
    /// Leaves the lists bound to their unit, and returns the bytes uploaded.
    std::size_t fill(std::span<const glm::vec4> spheres, const Eyes& eyes);

    /// Dotted with (log2(depth), 1), it gives a slice.
    [[nodiscard]] glm::vec2 slicing() const { return slicing_; }

private:
    /// The tiles of one slice that one lamp reaches.
    struct Patch {
        std::int32_t lamp = 0;
        int slice = 0;
        glm::ivec2 first{0};
        glm::ivec2 end{0};
    };

    void add_patches(std::int32_t lamp, glm::vec3 centre, float radius, const glm::mat4& projection,
                     int eye);

    glm::vec2 slicing_{0};
    std::vector<Patch> patches_;
    /// For each cluster the place where its list starts, one more place for the end, and the lists.
    std::vector<std::int32_t> table_;
    gl::TextureBuffer buffer_;
};

}  // namespace troupe::renderer
