#include "gltf/scene.hpp"

#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace troupe::import {
namespace {

/// Assimp's structures own their arrays.
template <typename T>
T* array_of(const std::vector<T>& items, unsigned& count) {
    count = items.size();
    T* array = items.empty() ? nullptr : new T[count];
    std::ranges::copy(items, array);
    return array;
}

/// A point or a line repeats its last corner.
using Face = std::array<std::uint32_t, 3>;

unsigned corners_in(int mode) {
    return mode >= TINYGLTF_MODE_TRIANGLES ? 3 : mode == TINYGLTF_MODE_POINTS ? 1 : 2;
}

std::vector<Face> faces_of(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_LINE_LOOP && corners.size() > 1) {
        corners.push_back(corners.front());
    }
    std::vector<Face> faces;
    const std::size_t width = corners_in(mode);
    const bool is_list = mode == TINYGLTF_MODE_TRIANGLES || mode == TINYGLTF_MODE_LINE;
    for (std::size_t i = 0; i + width <= corners.size(); i += is_list ? width : 1) {
        const std::size_t swap = mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
        faces.push_back({corners[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i + swap],
                         corners[width == 1 ? i : i + 1 - swap], corners[i + width - 1]});
    }
    return faces;
}

/// Fills one mesh from one primitive.
struct PrimitiveReader {
    const tinygltf::Model& gltf;
    const tinygltf::Primitive& primitive;
    aiMesh& mesh;
    std::vector<std::string>& warnings;

    void leave_out(std::string_view what, std::string_view why) const {
        warnings.push_back(
            fmt::format("{} of the mesh '{}' is left out: {}", what, mesh.mName.C_Str(), why));
    }

    /// Returns a value for each vertex, or an empty list. Missing components come from (0, 0, 0,
    /// 1).
    [[nodiscard]] std::vector<glm::vec4> attribute(const std::string& name,
                                                   std::size_t least_width) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) {
            return {};
        }
        const std::vector<float> numbers = read_floats(gltf, found->second);
        const std::size_t count = gltf.accessors[found->second].count;
        const std::size_t width = count == 0 ? 0 : numbers.size() / count;
        if (width < least_width || width > 4 ||
            (mesh.HasPositions() && count != mesh.mNumVertices)) {
            leave_out("the " + name, "it does not fit the vertices");
            return {};
        }
        std::vector<glm::vec4> values(count, {0, 0, 0, 1});
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            values[i / width][static_cast<int>(i % width)] = numbers[i];
        }
        return values;
    }

    [[nodiscard]] static aiVector3D* vectors_of(const std::vector<glm::vec4>& values) {
        auto* vectors = values.empty() ? nullptr : new aiVector3D[values.size()];
        std::ranges::transform(values, vectors,
                               [](glm::vec4 each) { return aiVector3D{each.x, each.y, each.z}; });
        return vectors;
    }

    void read_attributes() const {
        mesh.mNormals = vectors_of(attribute("NORMAL", 3));
        if (const auto tangents = attribute("TANGENT", 4); mesh.HasNormals() && !tangents.empty()) {
            mesh.mTangents = vectors_of(tangents);
            mesh.mBitangents = new aiVector3D[tangents.size()];
            for (std::size_t i = 0; i < tangents.size(); ++i) {
                mesh.mBitangents[i] = (mesh.mNormals[i] ^ mesh.mTangents[i]) * tangents[i].w;
            }
        }
        for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
            std::vector<glm::vec4> uvs = attribute(fmt::format("TEXCOORD_{}", set), 2);
            if (!uvs.empty() && set > 0 && !mesh.HasTextureCoords(set - 1)) {
                throw Error{fmt::format("the mesh '{}' has TEXCOORD_{} without TEXCOORD_{}",
                                        mesh.mName.C_Str(), set, set - 1)};
            }
            for (glm::vec4& uv : uvs) {
                uv.y = 1 - uv.y;
            }
            mesh.mTextureCoords[set] = vectors_of(uvs);
            mesh.mNumUVComponents[set] = uvs.empty() ? 0 : 2;
        }
        if (const std::vector<glm::vec4> colors = attribute("COLOR_0", 3); !colors.empty()) {
            mesh.mColors[0] = new aiColor4D[colors.size()];
            std::ranges::transform(colors, mesh.mColors[0],
                                   [](glm::vec4 c) { return aiColor4D{c.r, c.g, c.b, c.a}; });
        }
    }

    void name_other_attributes() const {
        for (const auto& [name, accessor] : primitive.attributes) {
            if (name.starts_with('_') || (name.starts_with("COLOR_") && name != "COLOR_0")) {
                warnings.push_back(fmt::format("its vertices' {} is left out", name));
            }
        }
    }

    void read_faces() const {
        std::vector<std::uint32_t> corners(mesh.mNumVertices);
        std::iota(corners.begin(), corners.end(), 0);
        const unsigned width = corners_in(primitive.mode);
        std::vector<Face> faces =
            faces_of(primitive.indices < 0 ? corners : read_indices(gltf, primitive.indices),
                     primitive.mode);
        if (std::erase_if(faces, [&](const Face& each) {
                return std::ranges::max(each) >= mesh.mNumVertices;
            }) > 0) {
            if (faces.empty() && width == 3) {
                throw Error{fmt::format("the mesh '{}' has no faces whose vertices are there",
                                        mesh.mName.C_Str())};
            }
            leave_out(std::array{"a point", "a line", "a triangle"}.at(width - 1),
                      "it names a vertex that is not there");
        }
        mesh.mPrimitiveTypes = AI_PRIMITIVE_TYPE_FOR_N_INDICES(width);
        mesh.mFaces = new aiFace[faces.size()];
        for (const auto& [a, b, c] : faces) {
            aiFace& face = mesh.mFaces[mesh.mNumFaces++];
            face.mNumIndices = width;
            face.mIndices = new unsigned[3]{a, b, c};
        }
    }

    void read() const {
        const std::vector<glm::vec4> positions = attribute("POSITION", 3);
        if (positions.empty()) {
            leave_out("a primitive", "it has no positions");
            return;
        }
        if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            throw Error{fmt::format("{} is not a mode of a glTF primitive", primitive.mode)};
        }
        mesh.mNumVertices = positions.size();
        mesh.mVertices = vectors_of(positions);
        read_attributes();
        name_other_attributes();
        read_faces();
    }
};

aiMatrix4x4 node_matrix(const tinygltf::Node& node) {
    aiMatrix4x4 matrix;
    if (node.matrix.size() == 16) {
        for (unsigned i = 0; i < 16; ++i) {
            matrix[i % 4][i / 4] = static_cast<ai_real>(node.matrix[i]);
        }
        return matrix;
    }
    const glm::vec4 move = vector_or(node.translation, glm::vec4{0});
    const glm::vec4 turn = vector_or(node.rotation, {0, 0, 0, 1});
    const glm::vec4 size = vector_or(node.scale, glm::vec4{1});
    aiMatrix4x4 scaling;
    return aiMatrix4x4::Translation({move.x, move.y, move.z}, matrix) *
           aiMatrix4x4{aiQuaternion{turn.w, turn.x, turn.y, turn.z}.GetMatrix()} *
           aiMatrix4x4::Scaling({size.x, size.y, size.z}, scaling);
}

class SceneMaker {
public:
    SceneMaker(const tinygltf::Model& gltf, std::vector<std::string>& warnings)
        : gltf_{gltf}, warnings_{warnings}, is_open_(gltf.nodes.size()) {}

    std::shared_ptr<const aiScene> make() {
        const auto scene = std::make_shared<aiScene>();
        scene->mMetaData = new aiMetadata;
        scene->mMetaData->Add(AI_METADATA_SOURCE_FORMAT, aiString{"glTF 2"});
        const std::vector<int>& tops = gltf_.scenes[gltf_.defaultScene].nodes;
        if (tops.size() == 1) {
            scene->mRootNode = node_of(tops.front()).release();
        } else {
            scene->mRootNode = new aiNode;
            add_children(*scene->mRootNode, tops);
        }
        std::vector<aiMesh*> meshes(meshes_.size());
        std::ranges::transform(meshes_, meshes.begin(), [](auto& mesh) { return mesh.release(); });
        scene->mMeshes = array_of(meshes, scene->mNumMeshes);

        std::vector<aiMaterial*> materials(materials_.size());
        for (const auto& [indices, place] : materials_) {
            materials[place] = new aiMaterial;
            materials[place]->AddProperty(indices.data(), indices.size(), "$gltf.materials");
        }
        scene->mMaterials = array_of(materials, scene->mNumMaterials);
        return scene;
    }

private:
    void add_children(aiNode& parent, const std::vector<int>& indices) {
        parent.mChildren = indices.empty() ? nullptr : new aiNode*[indices.size()];
        for (const int index : indices) {
            aiNode* child = node_of(index).release();
            child->mParent = &parent;
            parent.mChildren[parent.mNumChildren++] = child;
        }
    }

    std::unique_ptr<aiNode> node_of(int index) {
        const tinygltf::Node& source = element_of(gltf_.nodes, index, "node");
        if (is_open_[index]) {
            throw Error{fmt::format("node {} has a recursive reference to itself", index)};
        }
        auto node = std::make_unique<aiNode>(source.name.empty() ? fmt::format("nodes[{}]", index)
                                                                 : source.name);
        node->mTransformation = node_matrix(source);
        if (source.mesh >= 0) {
            node->mMeshes = array_of(primitives_of(source.mesh), node->mNumMeshes);
        }
        is_open_[index] = true;
        add_children(*node, source.children);
        is_open_[index] = false;
        return node;
    }

    std::vector<int> materials_of(const tinygltf::Primitive& primitive, const aiMesh& mesh) {
        if (primitive.material >= 0) {
            element_of(gltf_.materials, primitive.material, "material");
        }
        std::vector<int> materials{primitive.material};
        const std::size_t variant_count = variants_list(gltf_.extensions, "variants").size();
        for (const tinygltf::Value& mapping : variants_list(primitive.extensions, "mappings")) {
            const auto material = index_in(member_of(mapping, "material"), gltf_.materials.size());
            for (const tinygltf::Value& listed : items_of(member_of(mapping, "variants"))) {
                if (const auto variant = index_in(listed, variant_count); variant && material) {
                    materials.resize(1 + variant_count, primitive.material);
                    materials[1 + *variant] = *material;
                } else {
                    warnings_.push_back(fmt::format(
                        "a variant of the mesh '{}' is left out: it or its material is not there",
                        mesh.mName.C_Str()));
                }
            }
        }
        return materials;
    }

    /// The indices, among the scene's meshes, of a glTF mesh's primitives.
    const std::vector<unsigned>& primitives_of(int index) {
        const tinygltf::Mesh& source = element_of(gltf_.meshes, index, "mesh");
        std::vector<unsigned>& places = places_[index];
        while (places.size() < source.primitives.size()) {
            const tinygltf::Primitive& primitive = source.primitives[places.size()];
            places.push_back(meshes_.size());
            aiMesh& mesh = *meshes_.emplace_back(std::make_unique<aiMesh>());
            mesh.mName = source.name.empty() ? fmt::format("meshes[{}]", index) : source.name;
            mesh.mMaterialIndex =
                materials_.try_emplace(materials_of(primitive, mesh), materials_.size())
                    .first->second;
            PrimitiveReader{gltf_, primitive, mesh, warnings_}.read();
        }
        return places;
    }

    const tinygltf::Model& gltf_;
    std::vector<std::string>& warnings_;
    /// The nodes whose children are being made.
    std::vector<bool> is_open_;
    std::vector<std::unique_ptr<aiMesh>> meshes_;
    std::map<int, std::vector<unsigned>> places_;
    /// The index of the scene's material for each list that `materials_of` gave.
    std::map<std::vector<int>, unsigned> materials_;
};

}  // namespace

std::shared_ptr<const aiScene> scene_of(const tinygltf::Model& gltf,
                                        std::vector<std::string>& warnings) {
    return SceneMaker{gltf, warnings}.make();
}

std::vector<int> materials_named_by(const aiMaterial& material) {
    const aiMaterialProperty& property = *material.mProperties[0];
    std::vector<int> indices(property.mDataLength / sizeof(int));
    std::memcpy(indices.data(), property.mData, property.mDataLength);
    return indices;
}

}  // namespace troupe::import
