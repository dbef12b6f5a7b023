#pragma once

#include <troupe/platform/view.hpp>

#include <glm/matrix.hpp>

#include <span>

namespace troupe::renderer {

/// The one or two eyes of a pass. With two, each instance is drawn twice, and eyes.glsl sends each
/// copy to its half of the framebuffer.
class Eyes {
public:
    explicit Eyes(const View& view)
        : eyes_{Eye{view.pose, view.projection}},
          pose_{view.pose},
          framebuffer_{view.framebuffer} {}

    explicit Eyes(const StereoView& view)
        : eyes_{view.eyes},
          count_{2},
          pose_{view.eyes[0].pose},
          framebuffer_{view.framebuffer},
          see_through_{view.see_through} {
        pose_[3] = (view.eyes[0].pose[3] + view.eyes[1].pose[3]) / 2.0F;
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] std::span<const Eye> each() const { return std::span{eyes_}.first(count_); }
    /// The pose midway between the eyes. Positions are taken relative to it, which keeps them
    /// precise far from the origin.
    [[nodiscard]] const glm::mat4& pose() const { return pose_; }
    [[nodiscard]] glm::vec3 centre() const { return pose_[3]; }
    [[nodiscard]] const Framebuffer& framebuffer() const { return framebuffer_; }

    [[nodiscard]] bool see_through() const { return see_through_; }

    /// The same eyes, drawing somewhere else.
    [[nodiscard]] Eyes into(const Framebuffer& framebuffer) const {
        Eyes moved = *this;
        moved.framebuffer_ = framebuffer;
        return moved;
    }

    /// From the world's axes, with `centre` as the origin, to that eye's space.
    [[nodiscard]] glm::mat4 to_eye(int index) const {
        const Eye& eye = eyes_.at(index);
        glm::mat4 matrix{glm::inverse(glm::mat3{eye.pose})};
        matrix[3] = matrix * glm::vec4{centre() - glm::vec3{eye.pose[3]}, 1};
        return matrix;
    }
    [[nodiscard]] glm::mat4 to_clip(int index) const {
        return eyes_.at(index).projection * to_eye(index);
    }
    /// The inverses of `to_clip` for the first and the last eye.
    [[nodiscard]] std::array<glm::mat4, 2> from_clip() const {
        return {glm::inverse(to_clip(0)), glm::inverse(to_clip(count_ - 1))};
    }

private:
    std::array<Eye, 2> eyes_;
    int count_ = 1;
    glm::mat4 pose_;
    Framebuffer framebuffer_;
    bool see_through_ = false;
};

}  // namespace troupe::renderer
