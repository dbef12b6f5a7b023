#pragma once

#include "bindings.hpp"
#include "model_cache.hpp"
#include "slicer.hpp"
#include "staging.hpp"

#include <optional>
#include <span>

namespace troupe::renderer {

/// Whether the batch lets light through, and so needs a picture of what is behind it.
[[nodiscard]] inline bool is_glass(const DrawBatch& batch) {
    return batch.state.lit && batch.material_data().transmission > 0;
}

/// Whether the batch is drawn after everything opaque, farthest first.
[[nodiscard]] inline bool is_sorted(const DrawBatch& batch) {
    return batch.state.blended || is_glass(batch);
}

/// A batch's instances on the GPU, and the room that they take up. They are not uploaded again when
/// the camera moves: culling and sorting only change a `Selection`.
class GpuBatch {
public:
    /// Uploads the instances that are new or have changed. The source must stay alive until the
    /// frame ends.
    void update(const DrawBatch& source, ModelCache& models, bool gpu_can_cull, Slicer& slicer,
                std::size_t& uploaded_bytes);
    /// Binds the instances and their deformations to their units.
    void bind() const;

    [[nodiscard]] const DrawBatch& source() const { return *source_; }
    [[nodiscard]] const GpuMesh& mesh() const { return *mesh_; }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Rises whenever the instances change.
    [[nodiscard]] std::uint64_t updates() const { return updates_; }
    [[nodiscard]] bool is_culled_on_gpu() const { return culled_on_gpu_; }

    /// The levels of detail that may be used.
    [[nodiscard]] std::span<const GpuMesh::Level> levels() const;
    /// How far a user's shader may move a vertex. It may be huge, but is finite.
    [[nodiscard]] float margin() const { return margin_; }
    /// The box around all the instances, without the margin.
    [[nodiscard]] const visuals::Bounds& bounds();
    /// The box of each instance, without the margin. It is empty if the GPU culls the batch.
    [[nodiscard]] std::span<const visuals::Extent> extents() const { return extents_; }

private:
    /// Works out the extents of some instances, and returns `bounds` with those added.
    visuals::Bounds measure(std::size_t first, std::size_t count, visuals::Bounds bounds);
    std::size_t upload_all(bool measures, Slicer& slicer);
    std::size_t upload_changes();

    const DrawBatch* source_ = nullptr;
    const GpuMesh* mesh_ = nullptr;
    std::uint64_t revision_ = 0;
    std::uint64_t updates_ = 0;
    bool culled_on_gpu_ = false;
    float margin_ = 0;
    /// How many instances the buffers have room for.
    std::size_t capacity_ = 0;
    std::vector<visuals::Extent> extents_;
    /// If the GPU culls the batch, this is empty until it is asked for.
    std::optional<visuals::Bounds> bounds_;
    /// Bounds that were asked for will be again, and are quickest to find during an upload.
    bool was_measured_ = false;
    gl::TextureBuffer instances_;
    std::optional<Staging> staging_;
    std::optional<gl::TextureBuffer> joints_;
    std::optional<gl::TextureBuffer> morph_weights_;
};

}  // namespace troupe::renderer
