#pragma once

// What the drawing workloads show: a field of gems of ten shapes, on a grid in the XZ plane.

#include "tree.hpp"

#include <troupe/assets/model_data.hpp>
#include <troupe/platform/view.hpp>

#include <memory>
#include <span>

namespace troupe::benchmark {

class Field {
public:
    static constexpr std::size_t shapes = 10;

    explicit Field(std::size_t gems);

    /// Two pyramids base to base, of 3 to 12 sides, with their shading in the vertices' colours.
    [[nodiscard]] static std::vector<MeshData> meshes();

    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] static std::uint32_t shape_of(std::size_t gem) { return gem % shapes; }
    [[nodiscard]] glm::vec3 position(std::size_t gem, const Poses& poses) const {
        return places_[gem] + poses.position(gem);
    }

    /// The field's size, measured from the origin along +X and along -Z.
    [[nodiscard]] glm::vec2 extent() const { return extent_; }
    /// Scales a resolution to the field: in full for 100,000 gems or more, and lower for fewer
    /// gems.
    [[nodiscard]] glm::ivec2 scaled(glm::ivec2 pixels) const;
    /// Returns a view that shows every gem.
    [[nodiscard]] View overview(const Framebuffer& framebuffer) const;
    /// Returns the indices of that fraction of the gems, in ascending order.
    [[nodiscard]] std::vector<std::uint32_t> some(double share) const;

private:
    std::vector<glm::vec3> places_;
    glm::vec2 extent_{0};
};

/// One library's way of drawing a field's overview, unlit and on black.
class FieldRenderer {
public:
    FieldRenderer() = default;
    FieldRenderer(const FieldRenderer&) = delete;
    FieldRenderer& operator=(const FieldRenderer&) = delete;
    /// Leaves the last frame in the framebuffer, and leaves the framebuffer's context current.
    virtual ~FieldRenderer() = default;

    /// Gives the `moving` gems their new poses, and draws all the gems.
    virtual void frame(std::span<const std::uint32_t> moving, const Poses& poses) = 0;
};

}  // namespace troupe::benchmark
