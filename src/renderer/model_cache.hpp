#pragma once

#include "buffer.hpp"
#include "visuals/bounds.hpp"

#include <map>
#include <memory>

namespace troupe::renderer {

/// A mesh on the GPU.
struct GpuMesh {
    /// A range of the index buffer. It mirrors `Level` in cull.comp.glsl.
    struct alignas(16) Level {
        std::uint32_t first_index = 0;
        std::uint32_t index_count = 0;
        float error = 0;
    };

    gl::VertexArray layout;
    std::vector<gl::Buffer> buffers;
    gl::TextureBuffer morph_targets;
    gl::TextureBuffer more_influences;
    GLenum mode = GL_TRIANGLES;
    /// The first is the full mesh.
    std::vector<Level> levels;
    visuals::Extent extent;
    /// The extent of each morph target's offsets.
    std::vector<visuals::Extent> target_extents;
};

/// Uploads each mesh when it is first drawn, and frees it once its model is unloaded.
class ModelCache {
public:
    /// Adds the size of any upload to `uploaded_bytes`.
    [[nodiscard]] const GpuMesh& mesh(const DrawBatch& batch, std::size_t& uploaded_bytes);
    void forget_unloaded();

private:
    std::map<std::weak_ptr<const ModelData>, std::map<std::uint32_t, GpuMesh>, std::owner_less<>>
        models_;
};

}  // namespace troupe::renderer
