#include "model_cache.hpp"

#include "buffer.hpp"
#include "surface_program.hpp"
#include "texture.hpp"

#include <cstddef>

namespace troupe::renderer {
namespace {

void set_attribute(GLuint location, GLint floats, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl::offset(offset));
}

std::size_t upload_mesh(const MeshData& data, GpuMesh& mesh) {
    glBindVertexArray(mesh.layout.id());
    const std::size_t bytes =
        gl::fill(GL_ARRAY_BUFFER, mesh.vertices, data.vertices, GL_STATIC_DRAW) +
        gl::fill(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, data.indices, GL_STATIC_DRAW);
    set_attribute(0, 3, offsetof(Vertex, position));
    set_attribute(1, 3, offsetof(Vertex, normal));
    set_attribute(2, 2, offsetof(Vertex, uv));
    set_attribute(3, 4, offsetof(Vertex, color));
    glEnableVertexAttribArray(instance_attribute);
    mesh.index_count = static_cast<GLsizei>(data.indices.size());
    mesh.extent = visuals::Extent{visuals::bounds_of(data)};
    return bytes;
}

}  // namespace

ModelCache::ModelCache()
    : white_{upload_texture({.width = 1, .height = 1, .pixels = {255, 255, 255, 255}})} {}

const GpuMesh& ModelCache::mesh(const DrawBatch& batch, std::size_t& uploaded_bytes) {
    GpuModel& model = models_[batch.model];
    if (const auto found = model.meshes.find(batch.part); found != model.meshes.end()) {
        return found->second;
    }
    const MeshData& data = batch.model->meshes.at(batch.part);
    GpuMesh& mesh = model.meshes[batch.part];
    uploaded_bytes += upload_mesh(data, mesh);
    mesh.texture = white_.id();
    if (const auto use = batch.model->materials[data.material].base_color_texture) {
 const std::uint32_t* index = &use->texture;
        if (!model.textures.contains(*index)) {
            const TextureData& texture = batch.model->textures[*index];
            model.textures.emplace(*index, upload_texture(texture));
            uploaded_bytes += texture.pixels.size();
        }
        mesh.texture = model.textures.at(*index).id();
    }
    return mesh;
}

void ModelCache::forget_unloaded() {
    std::erase_if(models_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace troupe::renderer
