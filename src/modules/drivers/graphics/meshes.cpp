#include "meshes.hpp"

#include <troupe/core/error.hpp>

#include "assets/fingerprint.hpp"
#include "colors.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

namespace troupe::import {
namespace {

bool is_triangle(const aiFace& face) {
    return face.mNumIndices == 3;
}

glm::vec3 vec3_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

glm::vec3 unit_or(const glm::dvec3& vector, const glm::vec3& otherwise) {
    const double length = glm::length(vector);
    return std::isnormal(length) ? glm::vec3{vector / length} : otherwise;
}

/// Assimp's own joining is not used: it overlooks colours.
class Joiner {
public:
    void add(const Vertex& vertex) {
        const auto next = static_cast<std::uint32_t>(mesh_.vertices.size());
        const auto [known, is_new] = index_of_.try_emplace(vertex, next);
        if (is_new) {
            mesh_.vertices.push_back(vertex);
        }
        mesh_.indices.push_back(known->second);
    }

    MeshData finish() { return std::move(mesh_); }

private:
    struct ByBytes {
        static std::string_view bytes(const Vertex& vertex) {
            return {reinterpret_cast<const char*>(&vertex), sizeof(Vertex)};
        }
        std::size_t operator()(const Vertex& vertex) const {
            return assets::fingerprint_of_bytes(bytes(vertex));
        }
        bool operator()(const Vertex& a, const Vertex& b) const { return bytes(a) == bytes(b); }
    };

    MeshData mesh_;
    std::unordered_map<Vertex, std::uint32_t, ByBytes, ByBytes> index_of_;
};

/// All of a vertex but its normal.
Vertex read_vertex(const aiMesh& mesh, unsigned index, const MeshOptions& options) {
    Vertex vertex{.position = options.to_metres * vec3_of(mesh.mVertices[index])};
    if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z)) {
        throw Error{fmt::format("a vertex of the mesh '{}' is not finite", mesh.mName.C_Str())};
    }
    if (mesh.HasTextureCoords(options.uv_set)) {
        // Assimp puts v = 0 at the bottom of the picture, for every format.
        const aiVector3D& uv = mesh.mTextureCoords[options.uv_set][index];
        vertex.uv = std::isfinite(uv.x + uv.y) ? glm::vec2{uv.x, 1 - uv.y} : glm::vec2{0};
    }
    if (mesh.HasVertexColors(0)) {
        vertex.color = linear_color(mesh.mColors[0][index], options.format);
    }
    return vertex;
}

}  // namespace

bool has_triangles(const aiMesh& mesh) {
    return std::ranges::any_of(std::span{mesh.mFaces, mesh.mNumFaces}, is_triangle);
}

MeshData convert_mesh(const aiMesh& mesh, const MeshOptions& options) {
    const glm::mat3 turn_normals = glm::transpose(glm::inverse(options.to_metres));
    Joiner joiner;
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        if (!is_triangle(face)) {
            continue;
        }
        std::array<Vertex, 3> corners;
        for (std::size_t i = 0; i < 3; ++i) {
            corners[i] = read_vertex(mesh, face.mIndices[i], options);
        }
        const glm::vec3 flat = unit_or(glm::cross(corners[1].position - corners[0].position,
                                                  corners[2].position - corners[0].position),
                                       Vertex{}.normal);
        for (std::size_t i = 0; i < 3; ++i) {
            corners[i].normal =
                mesh.HasNormals()
                    ? unit_or(turn_normals * vec3_of(mesh.mNormals[face.mIndices[i]]), flat)
                    : flat;
            joiner.add(corners[i]);
        }
    }
    return joiner.finish();
}

}  // namespace troupe::import
