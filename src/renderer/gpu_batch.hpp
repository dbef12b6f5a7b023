#pragma once

#include "frustum.hpp"
#include "model_cache.hpp"

#include <optional>

namespace troupe::renderer {

/// A batch's instances on the GPU. They stay there while the camera moves: culling and sorting only
/// change a list of their indices.
class GpuBatch {
public:
    /// Takes the instances, unless it has this revision already. Gives the bytes uploaded.
    std::size_t update(const DrawBatch& batch, const GpuMesh& mesh);

    /// Chooses the instances that may be seen.
    void cull(const Frustum& frustum);

    /// Orders the chosen instances, farthest first.
    void sort(glm::vec3 eye);

    /// Uploads the choice, if it has changed. Gives the bytes uploaded.
    std::size_t commit();

    [[nodiscard]] std::size_t chosen() const { return chosen_.size(); }

    /// The squared distance to the chosen instance at this place in the order.
    [[nodiscard]] float remoteness(std::size_t place, glm::vec3 eye) const;

    /// Draws some of the chosen instances, with the program in use.
    void draw(std::size_t first, std::size_t count, int eyes) const;

private:
    const GpuMesh* mesh_ = nullptr;
    std::uint64_t revision_ = 0;
    std::vector<visuals::Extent> extents_;
    std::optional<Frustum> culled_by_;
    std::vector<std::int32_t> chosen_;
    std::vector<std::int32_t> committed_;
    bool may_differ_ = false;
    gl::Buffer instance_buffer_;
    gl::Texture instance_texture_;
    gl::Buffer choice_buffer_;
};

}  // namespace troupe::renderer
