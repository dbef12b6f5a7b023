#pragma once

#include "platform/gl_object.hpp"
#include "visuals/bounds.hpp"

#include <map>
#include <memory>

namespace troupe::renderer {

/// A mesh on the GPU, with its texture.
struct GpuMesh {
    gl::VertexArray layout;
    gl::Buffer vertices;
    gl::Buffer indices;
    GLsizei index_count = 0;
    GLuint texture = 0;
    visuals::Extent extent;
};

/// Uploads meshes and textures when they are first drawn, and frees them after their model.
class ModelCache {
public:
    ModelCache();

    /// Adds what it had to upload to `uploaded_bytes`.
    [[nodiscard]] const GpuMesh& mesh(const DrawBatch& batch, std::size_t& uploaded_bytes);
    void forget_unloaded();

private:
    struct GpuModel {
        std::map<std::uint32_t, GpuMesh> meshes;
        std::map<std::uint32_t, gl::Texture> textures;
    };

    gl::Texture white_;
    std::map<std::weak_ptr<const ModelData>, GpuModel, std::owner_less<>> models_;
};

}  // namespace troupe::renderer
