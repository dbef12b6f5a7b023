#include "model_cache.hpp"

#include "bindings.hpp"

#include <cstddef>

namespace troupe::renderer {
namespace {

/// These match the locations in surface.vert.glsl.
enum Attribute : std::uint8_t {
    position,
    normal,
    uv,
    color,
    tangent = instance_attribute + 1,
    second_uv,
    joints,
    weights,
};

std::size_t upload_indices(const MeshData& data, GpuMesh& mesh) {
    mesh.mode = !data.lines.empty() ? GL_LINES : !data.points.empty() ? GL_POINTS : GL_TRIANGLES;
    std::vector<std::uint32_t> all;
    const auto add_level = [&](const std::vector<std::uint32_t>& indices, float error) {
        mesh.levels.push_back({static_cast<std::uint32_t>(all.size()),
                               static_cast<std::uint32_t>(indices.size()), error});
        all.insert(all.end(), indices.begin(), indices.end());
    };
    add_level(mesh.mode == GL_LINES    ? data.lines
              : mesh.mode == GL_POINTS ? data.points
                                       : data.indices,
              0);
    for (const MeshLevel& level : data.levels) {
        if (mesh.levels.size() < max_levels) {
            add_level(level.indices, level.error);
        }
    }
    return gl::fill(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers.emplace_back(), all, GL_STATIC_DRAW);
}

std::size_t upload_vertices(const MeshData& data, GpuMesh& mesh) {
    std::size_t bytes = 0;
    const auto upload = [&](const auto& elements) {
        bytes += gl::fill(GL_ARRAY_BUFFER, mesh.buffers.emplace_back(), elements, GL_STATIC_DRAW);
    };
    upload(data.vertices);
    gl::set_attribute(position, 3, sizeof(Vertex), offsetof(Vertex, position));
    gl::set_attribute(normal, 3, sizeof(Vertex), offsetof(Vertex, normal));
    gl::set_attribute(uv, 2, sizeof(Vertex), offsetof(Vertex, uv));
    gl::set_attribute(second_uv, 2, sizeof(Vertex), offsetof(Vertex, uv));
    gl::set_attribute(color, 4, sizeof(Vertex), offsetof(Vertex, color));
    if (!data.tangents.empty()) {
        upload(data.tangents);
        gl::set_attribute(tangent, 4, 0, 0);
    }
    if (!data.second_uvs.empty()) {
        upload(data.second_uvs);
        gl::set_attribute(second_uv, 2, 0, 0);
    }
    if (!data.influences.empty()) {
        upload(data.influences);
        glEnableVertexAttribArray(joints);
        glVertexAttribIPointer(joints, 4, GL_UNSIGNED_SHORT, sizeof(Influences), nullptr);
        gl::set_attribute(weights, 4, sizeof(Influences), offsetof(Influences, weights));
    }
    glEnableVertexAttribArray(instance_attribute);
    return bytes;
}

std::size_t upload_more_influences(const MeshData& data, GpuMesh& mesh) {
    std::vector<glm::vec4> texels;
    for (const std::vector<Influences>& set : data.more_influences) {
        for (const Influences& each : set) {
            texels.insert(texels.end(), {glm::vec4{each.joints}, each.weights});
        }
    }
    return texels.empty() ? 0 : mesh.more_influences.fill(texels, GL_RGBA32F);
}

std::size_t upload_morph_targets(const MeshData& data, GpuMesh& mesh) {
    std::vector<glm::vec3> texels;
    for (const MorphTarget& target : data.morph_targets) {
        visuals::Bounds bounds;
        for (std::size_t vertex = 0; vertex < target.positions.size(); ++vertex) {
            bounds.add(target.positions[vertex]);
            texels.push_back(target.positions[vertex]);
            texels.push_back(target.normals.empty() ? glm::vec3{0} : target.normals[vertex]);
        }
        mesh.target_extents.emplace_back(bounds);
    }
    return texels.empty() ? 0 : mesh.morph_targets.fill(texels, GL_RGB32F);
}

}  // namespace

const GpuMesh& ModelCache::mesh(const DrawBatch& batch, std::size_t& uploaded_bytes) {
    const MeshData& data = batch.model->meshes.at(batch.part);
    const auto [entry, is_new] = models_[batch.model].try_emplace(batch.part);
    GpuMesh& mesh = entry->second;
    if (is_new) {
        glBindVertexArray(mesh.layout.id());
        uploaded_bytes += upload_indices(data, mesh);
        uploaded_bytes += upload_vertices(data, mesh);
        uploaded_bytes += upload_more_influences(data, mesh);
        uploaded_bytes += upload_morph_targets(data, mesh);
        mesh.extent = visuals::Extent{visuals::bounds_of(data)};
    }
    return mesh;
}

void ModelCache::forget_unloaded() {
    std::erase_if(models_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace troupe::renderer
