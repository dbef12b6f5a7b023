#pragma once

#include "buffer.hpp"
#include "visuals/bounds.hpp"

#include <map>
#include <memory>

namespace troupe::renderer {

/// A mesh on the GPU.
struct GpuMesh {
    gl::VertexArray layout;
    std::vector<gl::Buffer> buffers;
    gl::TextureBuffer morph_targets;
    GLsizei index_count = 0;
    visuals::Extent extent;
    /// Of what each morph target adds.
    std::vector<visuals::Extent> target_extents;
};

/// Uploads meshes when they are first drawn, and frees them after their model.
class ModelCache {
public:
    /// Adds what it had to upload to `uploaded_bytes`.
    [[nodiscard]] const GpuMesh& mesh(const DrawBatch& batch, std::size_t& uploaded_bytes);
    void forget_unloaded();

private:
    std::map<std::weak_ptr<const ModelData>, std::map<std::uint32_t, GpuMesh>, std::owner_less<>>
        models_;
};

}  // namespace troupe::renderer
