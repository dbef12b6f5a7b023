#include "drivers/graphics/meshes.hpp"

#include <troupe/core/error.hpp>

#include "assets/fingerprint.hpp"
#include "drivers/graphics/colors.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

namespace troupe::import {
namespace {

glm::vec3 vec3_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

glm::vec3 unit_or(const glm::dvec3& vector, const glm::vec3& otherwise) {
    const double length = glm::length(vector);
    return std::isnormal(length) ? glm::vec3{vector / length} : otherwise;
}

/// Every attribute that a vertex may have.
struct Corner {
    Vertex vertex;
    glm::vec4 tangent{0};
    glm::vec2 second_uv{0};
};

/// Welds equal vertices. Assimp's own welding is not used, since it ignores colours.
class Joiner {
public:
    Joiner(bool has_tangents, bool has_second_uvs)
        : has_tangents_{has_tangents}, has_second_uvs_{has_second_uvs} {}

    /// Returns the vertex's index.
    std::uint32_t add(const Corner& corner) {
        const auto next = static_cast<std::uint32_t>(mesh_.vertices.size());
        const auto [known, is_new] = index_of_.try_emplace(corner, next);
        if (!is_new) {
            return known->second;
        }
        mesh_.vertices.push_back(corner.vertex);
        if (has_tangents_) {
            mesh_.tangents.push_back(corner.tangent);
        }
        if (has_second_uvs_) {
            mesh_.second_uvs.push_back(corner.second_uv);
        }
        return next;
    }

    MeshData finish() { return std::move(mesh_); }

private:
    struct ByBytes {
        static std::string_view bytes(const Corner& corner) {
            return {reinterpret_cast<const char*>(&corner), sizeof(Corner)};
        }
        std::size_t operator()(const Corner& corner) const {
            return assets::fingerprint_of_bytes(bytes(corner));
        }
        bool operator()(const Corner& a, const Corner& b) const { return bytes(a) == bytes(b); }
    };

    bool has_tangents_;
    bool has_second_uvs_;
    MeshData mesh_;
    std::unordered_map<Corner, std::uint32_t, ByBytes, ByBytes> index_of_;
};

/// If the mesh lacks the set, its first set is read instead.
glm::vec2 read_uv(const aiMesh& mesh, unsigned set, unsigned index) {
    const aiVector3D* uvs = mesh.mTextureCoords[mesh.HasTextureCoords(set) ? set : 0];
    if (uvs == nullptr || !std::isfinite(uvs[index].x + uvs[index].y)) {
        return glm::vec2{0};
    }
    // Assimp puts v = 0 at the bottom of the picture, for every format.
    return {uvs[index].x, 1 - uvs[index].y};
}

/// Reads every attribute of a corner except its normal and tangent.
Corner read_corner(const aiMesh& mesh, unsigned index, const MeshOptions& options) {
    Vertex vertex{.position = options.to_metres * vec3_of(mesh.mVertices[index]),
                  .uv = read_uv(mesh, options.uv_sets.first(), index)};
    if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z)) {
        throw Error{fmt::format("a vertex of the mesh '{}' is not finite",
                                authored_name(mesh.mName.C_Str()))};
    }
    if (mesh.HasVertexColors(0)) {
        vertex.color = linear_color(mesh.mColors[0][index], options.format == Format::gltf);
    }
    const std::optional<unsigned> second = options.uv_sets.second();
    return {.vertex = vertex, .second_uv = second ? read_uv(mesh, *second, index) : glm::vec2{0}};
}

glm::vec4 read_tangent(const aiMesh& mesh, unsigned index, const glm::mat3& to_metres,
                       const glm::vec3& normal) {
    const glm::vec3 tangent = unit_or(to_metres * vec3_of(mesh.mTangents[index]), {1, 0, 0});
    const glm::vec3 up = to_metres * vec3_of(mesh.mBitangents[index]);
    return {tangent, glm::dot(glm::cross(normal, tangent), up) < 0 ? -1 : 1};
}

/// Assimp gives an alpha of 0 to colours that have none.
void make_visible(std::vector<Vertex>& vertices) {
    if (std::ranges::all_of(vertices, [](const Vertex& each) { return each.color.a == 0; })) {
        for (Vertex& vertex : vertices) {
            vertex.color.a = 1;
        }
    }
}

}  // namespace

bool has_normals(const aiMesh& mesh, unsigned corners) {
    return mesh.HasNormals() &&
           std::ranges::any_of(std::span{mesh.mFaces, mesh.mNumFaces}, [&](const aiFace& face) {
               return face.mNumIndices == corners &&
                      std::isnormal(mesh.mNormals[face.mIndices[0]].Length());
           });
}

MeshData convert_mesh(const aiMesh& mesh, const MeshOptions& options) {
    const glm::mat3 turn_normals = glm::transpose(glm::inverse(options.to_metres));
    const bool has_tangents = mesh.HasNormals() && mesh.HasTangentsAndBitangents();
    Joiner joiner{has_tangents, options.uv_sets.second().has_value()};
    std::vector<std::uint32_t> indices;
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        if (face.mNumIndices != options.corners) {
            continue;
        }
        std::array<Corner, 3> corners;
        for (std::size_t i = 0; i < options.corners; ++i) {
            corners[i] = read_corner(mesh, face.mIndices[i], options);
        }
        const auto edge = [&](std::size_t i) {
            return glm::dvec3{corners[i].vertex.position - corners[0].vertex.position};
        };
        const glm::vec3 flat = unit_or(
            options.corners == 3 ? glm::cross(edge(1), edge(2)) : glm::dvec3{0}, Vertex{}.normal);
        for (std::size_t i = 0; i < options.corners; ++i) {
            const unsigned index = face.mIndices[i];
            glm::vec3& normal = corners[i].vertex.normal;
            normal = mesh.HasNormals() ? unit_or(turn_normals * vec3_of(mesh.mNormals[index]), flat)
                                       : flat;
            if (has_tangents) {
                corners[i].tangent = read_tangent(mesh, index, options.to_metres, normal);
            }
            indices.push_back(joiner.add(corners[i]));
        }
    }
    MeshData data = joiner.finish();
    indices_of(data, options.corners) = std::move(indices);
    if (options.format != Format::gltf) {
        make_visible(data.vertices);
    }
    return data;
}

}  // namespace troupe::import
