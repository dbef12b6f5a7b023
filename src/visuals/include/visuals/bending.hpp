#pragma once

#include "visuals/bounds.hpp"

#include <algorithm>
#include <span>

namespace troupe::visuals {

/// One instance's slice of its batch's morph weights and joints.
class Bending {
public:
    Bending(const DrawBatch& batch, std::size_t instance)
        : weights_{share_of(batch.morph_weights, instance, batch.instances.size())},
          joints_{share_of(batch.joints, instance, batch.instances.size())} {}

    [[nodiscard]] bool bends() const { return !weights_.empty() || !joints_.empty(); }

    /// Where surface.vert.glsl puts the vertex, before the instance's matrix.
    [[nodiscard]] glm::vec3 position(const MeshData& mesh, std::size_t vertex) const {
        glm::vec3 morphed = mesh.vertices[vertex].position;
        for (std::size_t i = 0; i < std::min(weights_.size(), mesh.morph_targets.size()); ++i) {
            morphed += weights_[i] * mesh.morph_targets[i].positions[vertex];
        }
        if (joints_.empty() || mesh.influences.empty()) {
            return morphed;
        }
        glm::vec3 skinned{0};
        for (std::size_t set = 0; set <= mesh.more_influences.size(); ++set) {
            const auto& [joints, weights] =
                (set == 0 ? mesh.influences : mesh.more_influences[set - 1])[vertex];
            for (int i = 0; i < 4; ++i) {
                const std::size_t joint = std::min<std::size_t>(joints[i], joints_.size() - 1);
                skinned += weights[i] * (joints_[joint] * glm::vec4{morphed, 1});
            }
        }
        return skinned;
    }

    /// A box that holds every deformed position, given the boxes of the mesh and of each morph
    /// target.
    [[nodiscard]] Extent extent(Extent mesh, std::span<const Extent> targets) const {
        for (std::size_t i = 0; i < std::min(weights_.size(), targets.size()); ++i) {
            mesh.centre += weights_[i] * targets[i].centre;
            mesh.half_size += std::abs(weights_[i]) * targets[i].half_size;
        }
        Bounds bounds;
        for (const glm::mat4x3& joint : joints_) {
            bounds.add(mesh.moved(joint));
        }
        return joints_.empty() ? mesh : Extent{bounds};
    }

private:
    template <class T>
    static std::span<const T> share_of(const std::vector<T>& all, std::size_t index,
                                       std::size_t count) {
        return std::span{all}.subspan(index * (all.size() / count), all.size() / count);
    }

    std::span<const float> weights_;
    std::span<const glm::mat4x3> joints_;
};

}  // namespace troupe::visuals
