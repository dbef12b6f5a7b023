#include "import/source_scene.hpp"

#include <troupe/core/error.hpp>
#include <troupe/scene/detail/file_names.hpp>

#include "import/collada_source.hpp"
#include "import/collada_xml.hpp"
#include "import/fbx_binds.hpp"
#include "import/fbx_pivots.hpp"
#include "import/gltf_source.hpp"
#include "import/polygons.hpp"
#include "import/progress.hpp"
#include "import/source_files.hpp"
#include "scene/unicode.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>

#include <algorithm>
#include <map>
#include <span>

namespace troupe::import {
namespace {

constexpr float crease_degrees = 40;

using Rewritten = std::map<std::string, std::string>;

bool has_ending(const std::filesystem::path& file, std::initializer_list<const char*> endings) {
    return detail::has_ending(file, {endings.begin(), endings.size()});
}

/// Assimp skips an indented line, and misses the end of one that is a bare carriage return.
std::string with_plain_lines(std::string text) {
    bool at_start = true;
    std::size_t kept = 0;
    for (const char c : text) {
        const bool ends_line = c == '\n' || c == '\r';
        if (!at_start || (!ends_line && c != ' ' && c != '\t')) {
            text[kept++] = ends_line ? '\n' : c;
            at_start = ends_line;
        }
    }
    text.resize(kept);
    text += '\n';
    return text;
}

/// Assimp reads text well only in UTF-8 with no byte-order mark. No binary model starts with one.
std::string normalised(const std::filesystem::path& file, std::string bytes) {
    if (has_ending(file, {".mtl", ".obj"})) {
        return with_plain_lines(detail::to_utf8(std::move(bytes)));
    }
    return has_ending(file, {".fbx", ".gltf", ".ply", ".stl"}) ? detail::to_utf8(std::move(bytes))
                                                               : std::move(bytes);
}

/// Assimp reads through this, so that the cache learns of every file.
class NotingFileSystem : public Assimp::IOSystem {
public:
    /// What is `rewritten` takes the place of the disk's files.
    NotingFileSystem(SourceFiles& files, Rewritten rewritten)
        : files_{files}, rewritten_{std::move(rewritten)} {}

    bool Exists(const char* file) const override {
        return rewritten_.contains(name_of(file)) || files_.find(file).has_value();
    }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        if (const auto made = rewritten_.find(name_of(file)); made != rewritten_.end()) {
            return stream_of(made->second);
        }
        const std::optional<std::filesystem::path> found = files_.find(file);
        if (has_ending(file, {".mtl"})) {
            // After a miss Assimp tries the model's own name, which is no news if it fails too.
            if (found || missing_materials_.empty()) {
                missing_materials_ = found ? "" : name_of(file);
            }
        }
        if (!found) {
            return nullptr;
        }
        const auto [entry, is_new] = contents_.try_emplace(*found);
        std::optional<std::string>& bytes = entry->second;
        if (std::optional<std::string> read = is_new ? files_.read(*found) : std::nullopt) {
            bytes = normalised(*found, std::move(*read));
        }
        return bytes ? stream_of(*bytes) : nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

    /// The file of materials that an OBJ file names in vain, if any.
    [[nodiscard]] const std::string& missing_materials() const { return missing_materials_; }

private:
    static std::string name_of(const std::filesystem::path& file) { return file.filename(); }
    static Assimp::IOStream* stream_of(const std::string& bytes) {
        return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size()};
    }

    SourceFiles& files_;
    Rewritten rewritten_;
    std::string missing_materials_;
    /// Assimp opens a model once for each reader that might know it.
    std::map<std::filesystem::path, std::optional<std::string>> contents_;
};

class Progress : public Assimp::ProgressHandler {
public:
    bool Update(float share) override {
        report_progress(share);
        return true;
    }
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

std::string contents_of(const std::filesystem::path& file, SourceFiles& files) {
    std::optional<std::string> bytes = files.read(file);
    if (!bytes) {
        throw Error{"it cannot be read"};
    }
    return std::move(*bytes);
}

void correct_fbx_pivots(aiNode& root, const std::filesystem::path& file, SourceFiles& files) {
    Assimp::Importer importer;
    importer.SetIOHandler(new NotingFileSystem{files, {}});
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
    correct_pivots(root, *or_throw(importer.ReadFile(file, 0), importer).mRootNode);
}

void correct_fbx(const aiScene& scene, const std::filesystem::path& file, SourceFiles& files) {
    // Assimp 5.4 turns the root to Y up, if there is a mesh. The tree turns every file itself.
    scene.mRootNode->mTransformation = aiMatrix4x4{};
    correct_fbx_pivots(*scene.mRootNode, file, files);
    if (std::ranges::any_of(std::span{scene.mMeshes, scene.mNumMeshes}, &aiMesh::HasBones)) {
        correct_binds(scene, normalised(file, contents_of(file, files)));
    }
    // Assimp 5.3 and later give half of the angle, which nothing in the scene tells.
    if (std::pair{aiGetVersionMajor(), aiGetVersionMinor()} >= std::pair{5U, 3U}) {
        for (aiCamera* camera : std::span{scene.mCameras, scene.mNumCameras}) {
            camera->mHorizontalFOV *= 2;
        }
    }
}

/// Assimp 5.4 leaves each set of a COLLADA mesh at the number that the file gives it.
void close_up_uv_sets(aiMesh* mesh) {
    for (unsigned from = 0, to = 0; from < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++from) {
        if (mesh->mTextureCoords[from] != nullptr) {
            std::swap(mesh->mTextureCoords[from], mesh->mTextureCoords[to]);
            std::swap(mesh->mNumUVComponents[from], mesh->mNumUVComponents[to++]);
        }
    }
}

void triangulate(Assimp::Importer& importer, const aiScene& scene) {
    std::map<aiMesh*, std::vector<aiFace>> polygons;
    for (aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        const std::span faces{mesh->mFaces, mesh->mNumFaces};
        if (std::ranges::any_of(faces, [](const aiFace& face) { return face.mNumIndices > 4; })) {
            polygons[mesh].assign(faces.begin(), faces.end());
        }
    }
    or_throw(importer.ApplyPostProcessing(aiProcess_Triangulate), importer);
    for (const auto& [mesh, faces] : polygons) {
        restore_polygons(*mesh, faces);
    }
}

std::shared_ptr<const aiScene> read_scene(const std::filesystem::path& file, SourceFiles& files,
                                          Rewritten rewritten, std::vector<std::string>& warnings,
                                          unsigned further_steps = 0) {
    const auto importer = std::make_shared<Assimp::Importer>();
    auto* file_system = new NotingFileSystem{files, std::move(rewritten)};
    importer->SetIOHandler(file_system);
    importer->SetProgressHandler(new Progress);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene& scene = or_throw(importer->ReadFile(file, 0), *importer);
    check_indices(scene);
    if (format_of(scene) == Format::fbx) {
        correct_fbx(scene, file, files);
    } else if (format_of(scene) == Format::collada) {
        std::for_each_n(scene.mMeshes, scene.mNumMeshes, close_up_uv_sets);
    }
    if (!file_system->missing_materials().empty()) {
        warnings.push_back(
            fmt::format("the materials in '{}' are missing", file_system->missing_materials()));
    }
    triangulate(*importer, scene);
    importer->SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
    return {importer, &or_throw(importer->ApplyPostProcessing(further_steps), *importer)};
}

}  // namespace

Source read_source(const std::filesystem::path& file, SourceFiles& files,
                   std::vector<std::string>& warnings) {
    if (has_ending(file, {".dae"})) {
        auto [document, text] = read_collada(contents_of(file, files));
        // COLLADA leaves normals to the reader, and its tools smooth them. Those of a morph stay
        // flat, so that they can follow targets that have none.
        const unsigned smoothing =
            elements_named(*document, "morph").empty() ? unsigned{aiProcess_GenSmoothNormals} : 0;
        Rewritten rewritten;
        rewritten.emplace(file.filename(), std::move(text));
        return {.scene = read_scene(file, files, std::move(rewritten), warnings, smoothing),
                .collada = document};
    }
    if (has_ending(file, {".glb", ".gltf", ".vrm"})) {
        if (std::optional<GltfSource> gltf = read_gltf(contents_of(file, files), files, warnings)) {
            return {
                .scene = read_scene(gltf_for_assimp, files, std::move(gltf->rewritten), warnings),
                .gltf = gltf->model};
        }
    }
    return {.scene = read_scene(file, files, {}, warnings)};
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
