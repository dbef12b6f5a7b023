#pragma once

#include "bindings.hpp"
#include "frustum.hpp"
#include "model_cache.hpp"
#include "slicer.hpp"

#include <optional>

namespace troupe::renderer {

/// A batch's instances on the GPU. They are not uploaded again when the camera moves: culling and
/// sorting only change a list of their indices, and each pass has its own list.
class GpuBatch {
public:
    /// The pass for the eyes. The shadow cascades' passes follow it.
    static constexpr std::size_t main_pass = 0;

    /// Uploads the instances that are new or have changed. Returns the bytes uploaded.
    std::size_t update(const DrawBatch& batch, const GpuMesh& mesh, Slicer& slicer);

    /// Selects the instances that may be visible.
    void cull(std::size_t pass, const Frustum& frustum, Slicer& slicer);

    /// Orders the main pass's instances, farthest first.
    void sort(glm::vec3 eye);

    /// Uploads the pass's list of indices, if it has changed. Returns the bytes uploaded.
    std::size_t commit(std::size_t pass);

    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The bounds of all the instances.
    [[nodiscard]] const visuals::Bounds& bounds() const { return bounds_; }
    [[nodiscard]] std::size_t chosen(std::size_t pass) const {
        return visible_sets_.at(pass).chosen.size();
    }

    /// The squared distance to the main pass's instance at this place in the order.
    [[nodiscard]] float squared_distance_to(std::size_t place, glm::vec3 eye) const;

    /// Draws a range of a pass's instances, with the current program.
    void draw(std::size_t pass, std::size_t first, std::size_t count, int eyes) const;

private:
    struct VisibleSet {
        std::optional<Frustum> culled_by;
        std::vector<std::int32_t> chosen;
        std::vector<std::int32_t> committed;
        bool may_differ = false;
        std::optional<gl::Buffer> buffer;
    };

    /// Works out the extents of some instances, and returns `bounds` with those added.
    visuals::Bounds measure(const DrawBatch& batch, std::size_t first, std::size_t count,
                            visuals::Bounds bounds);
    std::size_t upload_all(const DrawBatch& batch, Slicer& slicer);
    std::size_t upload_changes(const DrawBatch& batch);

    const GpuMesh* mesh_ = nullptr;
    std::uint64_t revision_ = 0;
    /// How many instances the buffers have room for.
    std::size_t capacity_ = 0;
    std::vector<visuals::Extent> extents_;
    visuals::Bounds bounds_;
    std::array<VisibleSet, 1 + max_cascades> visible_sets_;
    gl::TextureBuffer instances_;
    std::optional<gl::TextureBuffer> joints_;
    std::optional<gl::TextureBuffer> morph_weights_;
};

}  // namespace troupe::renderer
