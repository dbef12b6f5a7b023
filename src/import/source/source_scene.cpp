#include "source/source_scene.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>

#include "collada/source.hpp"
#include "collada/xml.hpp"
#include "fbx/binds.hpp"
#include "fbx/pivots.hpp"
#include "gltf/scene.hpp"
#include "gltf/source.hpp"
#include "model/polygons.hpp"
#include "process/progress.hpp"
#include "source/source_files.hpp"
#include "source/tidy_files.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <span>
#include <sstream>

namespace troupe::import {
namespace {

constexpr float crease_degrees = 40;

using Rewritten = std::map<std::string, std::string>;

bool has_ending(const std::filesystem::path& file, std::initializer_list<const char*> endings) {
    return ext::has_ending(file, {endings.begin(), endings.size()});
}

/// Reduces an MTL file to its material names. The graphics import driver parses the rest.
std::string material_names_only(const std::string& mtl) {
    // Assimp refuses a file that is very short.
    std::string names = "# The names of the materials\n";
    std::istringstream lines{mtl};
    for (std::string line; std::getline(lines, line);) {
        names += line.starts_with("newmtl") ? line + '\n' : "";
    }
    return names;
}

/// Blender writes its name and version into its exports, but its older MTL files lack the version.
int blender_version(std::string_view signature) {
    static const std::regex pattern{R"(^(# *)?Blender\b(\D*(\d{1,2})\.(\d{1,2}))?)"};
    constexpr int without_version = 280;
    const std::string line{signature.substr(0, std::min<std::size_t>(signature.find('\n'), 200))};
    std::smatch match;
    if (!std::regex_search(line, match, pattern)) {
        return 0;
    }
    return match[2].matched ? (100 * std::stoi(match[3])) + std::stoi(match[4]) : without_version;
}

/// Assimp reads files through this class, so that the cache records every file as an input.
class TrackingFileSystem : public Assimp::IOSystem {
public:
    /// Files in `rewritten` replace those on disk. If `mtl` is not null, every other file is
    /// treated as an OBJ file's material library, and its text is appended to `mtl`.
    TrackingFileSystem(SourceFiles& files, const Rewritten& rewritten,
                       std::vector<std::string>* mtl)
        : files_{files}, rewritten_{rewritten}, mtl_{mtl} {}

    bool Exists(const char* file) const override {
        return rewritten_.contains(name_of(file)) || files_.find(file).has_value();
    }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        if (const auto made = rewritten_.find(name_of(file)); made != rewritten_.end()) {
            return stream_of(made->second);
        }
        const std::optional<std::filesystem::path> found = files_.find(file);
        if (mtl_ != nullptr) {
            // If a material library is missing, Assimp tries one named after the model. Report only
            // the first missing name.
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
            bytes =
                mtl_ != nullptr
                    ? material_names_only(mtl_->emplace_back(with_plain_lines(std::move(*read))))
                    : tidied(*found, std::move(*read));
        }
        return bytes ? stream_of(*bytes) : nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

    /// The material library that an OBJ file names but that was not found, if any.
    [[nodiscard]] const std::string& missing_materials() const { return missing_materials_; }

private:
    static std::string name_of(const std::filesystem::path& file) { return file.filename(); }
    static Assimp::IOStream* stream_of(const std::string& bytes) {
        return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size()};
    }

    SourceFiles& files_;
    const Rewritten& rewritten_;
    std::vector<std::string>* mtl_;
    std::string missing_materials_;
    /// Cached, because Assimp opens a model once for each reader that might support its format.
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

// Assimp's own validation is not used, because it also rejects harmless things, such as two lights
// with the same name.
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
        // Assimp's error string omits the message of an exception thrown by the file system.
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

void correct_fbx(const aiScene& scene, const FbxSource& fbx) {
    // Assimp 5.4 rotates the root to Y up if the file has a mesh. Undo that rotation, because
    // `NodeTree` converts the axes of every file itself.
    scene.mRootNode->mTransformation = aiMatrix4x4{};
    correct_pivots(*scene.mRootNode, *fbx.unfolded->mRootNode);
    correct_binds(scene, fbx.objects);
    // Assimp 5.3 and later report half the field of view, and only the version number shows this.
    if (std::pair{aiGetVersionMajor(), aiGetVersionMinor()} >= std::pair{5U, 3U}) {
        for (aiCamera* camera : std::span{scene.mCameras, scene.mNumCameras}) {
            camera->mHorizontalFOV *= 2;
        }
    }
}

/// Removes gaps between UV sets. Assimp 5.4 leaves each UV set of a COLLADA mesh at the index that
/// the file gives it.
void compact_uv_sets(aiMesh* mesh) {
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

/// Assimp gives a point cloud no faces. Scanners write a point that they missed as not a number.
void add_points(aiMesh& cloud, std::vector<std::string>& warnings) {
    delete[] cloud.mFaces;
    cloud.mFaces = new aiFace[cloud.mNumVertices];
    for (unsigned i = 0; i < cloud.mNumVertices; ++i) {
        if (std::isfinite(cloud.mVertices[i].SquareLength())) {
            aiFace& face = cloud.mFaces[cloud.mNumFaces++];
            face.mNumIndices = 1;
            face.mIndices = new unsigned[1]{i};
        }
    }
    if (cloud.mNumFaces < cloud.mNumVertices) {
        warnings.emplace_back("its points that are not finite are left out");
    }
}

/// The state for reading one model with Assimp.
struct ModelReader {
    std::filesystem::path file;
    SourceFiles& files;
    std::vector<std::string>& warnings;
    Rewritten rewritten{};
    std::vector<std::string>* mtl = nullptr;

    /// Makes Assimp read `bytes` instead of the model's file.
    void override_contents(std::string bytes) { rewritten[file.filename()] = std::move(bytes); }

    /// Returns the importer, which owns the scene.
    [[nodiscard]] std::shared_ptr<Assimp::Importer> parse(bool keeps_pivots) const {
        auto importer = std::make_shared<Assimp::Importer>();
        auto* file_system = new TrackingFileSystem{files, rewritten, mtl};
        importer->SetIOHandler(file_system);
        importer->SetProgressHandler(keeps_pivots ? nullptr : new Progress);
        importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
        importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, keeps_pivots);
        importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, keeps_pivots);
        importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, !keeps_pivots);
        importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
        check_indices(or_throw(importer->ReadFile(file, 0), *importer));
        if (!file_system->missing_materials().empty()) {
            warnings.push_back(
                fmt::format("the materials in '{}' are missing", file_system->missing_materials()));
        }
        return importer;
    }

    [[nodiscard]] std::shared_ptr<const aiScene> scene(unsigned further_steps = 0) const {
        const std::shared_ptr<Assimp::Importer> importer = parse(false);
        const aiScene& read = *importer->GetScene();
        if (format_of(read) == Format::collada) {
            std::for_each_n(read.mMeshes, read.mNumMeshes, compact_uv_sets);
        }
        triangulate(*importer, read);
        importer->SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
        or_throw(importer->ApplyPostProcessing(further_steps), *importer);
        for (aiMesh* mesh : std::span{read.mMeshes, read.mNumMeshes}) {
            if (mesh->mNumFaces == 0 && mesh->HasPositions()) {
                add_points(*mesh, warnings);
            }
        }
        return {importer, &read};
    }
};

Source read_dae(ModelReader& model_reader, const std::string& bytes) {
    auto [document, text] = read_collada(bytes);
    model_reader.override_contents(std::move(text));
    // COLLADA leaves missing normals to the reader, and COLLADA tools smooth them. In a file with
    // morphs the normals stay flat, so that they can follow morph targets that have no normals.
    const unsigned smoothing =
        elements_named(*document, "morph").empty() ? unsigned{aiProcess_GenSmoothNormals} : 0;
    const pugi::xml_node tool =
        document->first_element_by_path("COLLADA/asset/contributor/authoring_tool");
    return {.scene = model_reader.scene(smoothing),
            .collada = document,
            .blender = blender_version(tool.child_value())};
}

Source read_fbx(ModelReader& model_reader, const std::string& bytes) {
    model_reader.override_contents(FbxObjects::marked(bytes));
    const std::shared_ptr<const aiScene> scene = model_reader.scene();
    const std::shared_ptr<Assimp::Importer> second = model_reader.parse(true);
    const std::shared_ptr<const FbxSource> fbx{
        new FbxSource{FbxObjects{bytes}, {second, second->GetScene()}}};
    correct_fbx(*scene, *fbx);
    return {.scene = scene, .fbx = fbx, .blender = blender_version(fbx->objects.creator())};
}

Source read_obj(ModelReader& model_reader, std::string text) {
    Source source{.blender = blender_version(text)};
    model_reader.override_contents(source.blender != 0 ? with_default_materials(text)
                                                       : std::move(text));
    model_reader.mtl = &source.mtl;
    source.scene = model_reader.scene();
    if (source.blender == 0 && !source.mtl.empty()) {
        source.blender = blender_version(source.mtl.front());
    }
    return source;
}

/// Assimp skips a PLY file's edges.
bool has_ply_edges(const std::string& ply) {
    return std::regex_search(ply.substr(0, ply.find("end_header")),
                             std::regex{R"(\nelement[ \t]+edge[ \t]+[1-9])"});
}

/// The bytes in a PLY number. An unknown type counts as the smallest.
int ply_size_of(const std::string& type) {
    static const std::map<std::string, int> sizes{
        {"short", 2}, {"ushort", 2}, {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},
        {"int32", 4}, {"uint32", 4}, {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto found = sizes.find(type);
    return found != sizes.end() ? found->second : 1;
}

/// Assimp does not report a PLY file that ends early. A binary list counts as empty here.
bool is_ply_cut_short(std::string_view ply) {
    const std::size_t end = ply.find('\n', ply.find("end_header"));
    if (end == std::string_view::npos) {
        return false;
    }
    bool is_text = false;
    double count = 0;
    double rows = 0;
    double bytes = 0;
    std::istringstream lines{std::string{ply.substr(0, end)}};
    for (std::string line, keyword, word; std::getline(lines, line);) {
        if (std::istringstream words{line}; words >> keyword >> word) {
            is_text = is_text || (keyword == "format" && word == "ascii");
            rows += keyword == "element" && words >> count ? count : 0;
            bytes += keyword == "property" ? count * ply_size_of(word) : 0;
        }
    }
    const std::string_view body = ply.substr(end + 1);
    return is_text ? static_cast<double>(std::ranges::count(body, '\n') +
                                         (body.ends_with('\n') ? 0 : 1)) < rows
                   : static_cast<double>(body.size()) < bytes;
}

}  // namespace

Source read_source(const std::filesystem::path& file, SourceFiles& files,
                   std::vector<std::string>& warnings) {
    ModelReader model_reader{file, files, warnings};
    if (has_ending(file, {".dae"})) {
        return read_dae(model_reader, contents_of(file, files));
    }
    if (has_ending(file, {".fbx"})) {
        return read_fbx(model_reader, tidied(file, contents_of(file, files)));
    }
    if (has_ending(file, {".obj"})) {
        return read_obj(model_reader, tidied(file, contents_of(file, files)));
    }
    if (has_ending(file, {".glb", ".gltf", ".vrm"})) {
        if (const auto gltf = read_gltf(contents_of(file, files), files, warnings)) {
            return {.scene = scene_of(*gltf, warnings), .gltf = gltf};
        }
    }
    if (has_ending(file, {".stl", ".ply"})) {
        std::string bytes = tidied(file, contents_of(file, files));
        if (bytes.starts_with("ply") && has_ply_edges(bytes)) {
            warnings.emplace_back("its edges are left out; export lines as OBJ or glTF");
        }
        if (bytes.starts_with("ply") && is_ply_cut_short(bytes)) {
            warnings.emplace_back(
                "it is shorter than its header says, so it is damaged or cut short");
        }
        model_reader.override_contents(std::move(bytes));
    }
    return {.scene = model_reader.scene()};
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
