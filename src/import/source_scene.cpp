#include "import/source_scene.hpp"

#include <troupe/core/error.hpp>

#include "import/source_files.hpp"
#include "scene/unicode.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/Importer.hpp>

#include <strings.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace troupe::import {
namespace {

/// Assimp reads these well only in UTF-8 with no byte-order mark.
bool is_text(const std::filesystem::path& file) {
    const auto matches = [&](const char* ending) {
        return strcasecmp(file.extension().c_str(), ending) == 0;
    };
    return std::ranges::any_of(std::array{".dae", ".gltf", ".mtl", ".obj"}, matches);
}

/// Assimp reads through this, so that the cache learns of every file.
class NotingFileSystem : public Assimp::IOSystem {
public:
    explicit NotingFileSystem(SourceFiles& files) : files_{files} {}

    bool Exists(const char* file) const override { return files_.find(file).has_value(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        const std::optional<std::filesystem::path> found = files_.find(file);
        if (!found) {
            return nullptr;
        }
        const auto [entry, is_new] = contents_.try_emplace(*found);
        std::optional<std::string>& bytes = entry->second;
        if (std::optional<std::string> read = is_new ? files_.read(*found) : std::nullopt) {
            bytes = is_text(*found) ? detail::to_utf8(std::move(*read)) : std::move(*read);
        }
        return bytes ? new Assimp::MemoryIOStream{reinterpret_cast<std::uint8_t*>(bytes->data()),
                                                  bytes->size()}
                     : nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    SourceFiles& files_;
    /// Assimp opens a model once for each reader that might know it.
    std::map<std::filesystem::path, std::optional<std::string>> contents_;
};

bool all_below(const unsigned* indices, unsigned count, unsigned end) {
    return std::ranges::all_of(std::span{indices, count}, [&](unsigned i) { return i < end; });
}

// Assimp's own validation also refuses harmless things, such as two lamps of one name.
void check_indices(const aiScene& scene) {
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        const auto fits = [&](const aiFace& face) {
            return all_below(face.mIndices, face.mNumIndices, mesh->mNumVertices);
        };
        if (mesh->mMaterialIndex >= scene.mNumMaterials ||
            (mesh->mNumFaces > 0 && (mesh->mFaces == nullptr || !mesh->HasPositions())) ||
            !std::ranges::all_of(std::span{mesh->mFaces, mesh->mNumFaces}, fits)) {
            throw Error{"a mesh names a vertex or a material that is not there"};
        }
    }
    std::vector<const aiNode*> waiting{scene.mRootNode};
    while (!waiting.empty()) {
        const aiNode& node = *waiting.back();
        waiting.pop_back();
        if (!all_below(node.mMeshes, node.mNumMeshes, scene.mNumMeshes)) {
            throw Error{"a node names a mesh that is not there"};
        }
        waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
    }
}

const aiScene& or_throw(const aiScene* scene, const Assimp::Importer& importer) {
    if (scene == nullptr || scene->mRootNode == nullptr) {
        // Assimp's text leaves out what an exception from the file system said.
        if (importer.GetException()) {
            std::rethrow_exception(importer.GetException());
        }
        const std::string reason = importer.GetErrorString();
        throw Error{reason.empty() ? "it holds no scene" : reason};
    }
    return *scene;
}

}  // namespace

std::shared_ptr<const aiScene> read_scene(const std::filesystem::path& file, SourceFiles& files) {
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetIOHandler(new NotingFileSystem{files});
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    check_indices(or_throw(importer->ReadFile(file, 0), *importer));
    return {importer, &or_throw(importer->ApplyPostProcessing(aiProcess_Triangulate), *importer)};
}

Format format_of(const aiScene& scene) {
    aiString reader;
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, reader);
    }
    const std::string_view name = reader.C_Str();
    if (name.starts_with("Collada")) {
        return Format::collada;
    }
    if (name.starts_with("glTF")) {
        return Format::gltf;
    }
    return name.starts_with("Autodesk FBX") ? Format::fbx : Format::other;
}

}  // namespace troupe::import
