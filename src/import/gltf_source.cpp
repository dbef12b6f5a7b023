#include "import/gltf_source.hpp"

#include <troupe/core/error.hpp>

#include "import/gltf_accessors.hpp"
#include "import/source_files.hpp"
#include "scene/unicode.hpp"

#include <assimp/mesh.h>
#include <fmt/core.h>
#include <tiny_gltf.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace troupe::import {
namespace {

using Json = nlohmann::json;
using Buffers = std::map<std::string, std::string>;

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > bytes.size()) {
        throw Error{"the GLB file is cut short"};
    }
    std::memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

Chunks split_glb(std::string_view bytes) {
    Chunks chunks;
    const std::size_t end = word_at(bytes, 8);
    for (std::size_t at = 12; at + 8 <= end;) {
        const std::size_t size = word_at(bytes, at);
        if (at + 8 + size > bytes.size()) {
            throw Error{"the GLB file is cut short"};
        }
        const std::string_view kind = bytes.substr(at + 4, 4);
        if (kind == "JSON" || kind.starts_with("BIN")) {
            (kind == "JSON" ? chunks.json : chunks.binary) = bytes.substr(at + 8, size);
        }
        at += 8 + size;
    }
    return chunks;
}

/// An array of the object, or none. Indexing would add a null.
std::span<Json> list(Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) {
        return {};
    }
    if (!found->is_array()) {
        throw Error{fmt::format("'{}' must be an array", key)};
    }
    return found->get_ref<Json::array_t&>();
}

void check_extensions(Json& json, std::vector<std::string>& warnings) {
    static const std::set<std::string> supported{"KHR_draco_mesh_compression",
                                                 "KHR_lights_punctual",
                                                 "KHR_materials_emissive_strength",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_unlit",
                                                 "KHR_mesh_quantization",
                                                 "KHR_texture_transform"};
    for (const Json& required : list(json, "extensionsRequired")) {
        const auto name = required.get<std::string>();
        const auto mentions = [&](const char* word) { return name.find(word) != name.npos; };
        if (supported.contains(name)) {
            continue;
        }
        if (std::ranges::none_of(std::array{"_material", "_texture", "_technique", "_light"},
                                 mentions)) {
            throw Error{fmt::format(
                "it requires the extension {}, which is not supported; export it without", name)};
        }
        warnings.push_back(
            fmt::format("it may look wrong, as the extension {} is not supported", name));
    }
}

/// Neither library knows every media type.
bool simplify_data_uri(Json& holder) {
    const std::string uri = holder.value("uri", "");
    const std::size_t mark = uri.starts_with("data:") ? uri.find(";base64,") : uri.npos;
    if (mark != uri.npos) {
        holder["uri"] = "data:application/octet-stream" + uri.substr(mark);
    }
    return mark != uri.npos;
}

std::string buffer_name(std::size_t index) {
    return fmt::format("troupe-buffer-{}", index);
}

Buffers read_buffers(Json& json, std::string_view binary, SourceFiles& files) {
    Buffers buffers;
    const std::span listed = list(json, "buffers");
    for (std::size_t i = 0; i < listed.size(); ++i) {
        if (simplify_data_uri(listed[i])) {
            continue;
        }
        const std::string uri = listed[i].value("uri", "");
        const auto length = listed[i].at("byteLength").get<std::size_t>();
        std::optional<std::string> bytes;
        if (uri.empty()) {
            // Any but the first stands in for compressed data, and nothing reads it.
            bytes = i == 0 ? std::string{binary} : std::string(length, '\0');
        } else if (const std::optional<std::filesystem::path> file = files.find(uri)) {
            bytes = files.read(*file);
        }
        if (!bytes || bytes->size() < length) {
            throw Error{fmt::format("the buffer '{}' is {}", uri.empty() ? "BIN" : uri,
                                    bytes ? "cut short" : "missing")};
        }
        bytes->resize(length);
        listed[i]["uri"] = buffer_name(i);
        buffers[buffer_name(i)] = std::move(*bytes);
    }
    return buffers;
}

/// A file with no scene shows every node that has no parent.
void choose_scene(Json& json) {
    if (list(json, "scenes").empty()) {
        std::set<std::size_t> roots;
        for (std::size_t i = 0; i < list(json, "nodes").size(); ++i) {
            roots.insert(i);
        }
        for (Json& node : list(json, "nodes")) {
            for (const Json& child : list(node, "children")) {
                roots.erase(child.get<std::size_t>());
            }
        }
        json["scenes"].push_back({{"nodes", roots}});
    }
    const Json& scene = *json.emplace("scene", 0).first;
    if (!scene.is_number_integer() || scene.get<std::size_t>() >= json["scenes"].size()) {
        throw Error{fmt::format("its scene {} is not there", scene.dump())};
    }
}

/// A template, since only later versions of tinygltf ask for a file's size.
template <typename Callbacks = tinygltf::FsCallbacks>
Callbacks serving(Buffers& buffers) {
    Callbacks calls{};
    calls.user_data = &buffers;
    calls.FileExists = [](const std::string& name, void* all) {
        return static_cast<Buffers*>(all)->contains(name);
    };
    calls.ExpandFilePath = [](const std::string& name, void*) { return name; };
    calls.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string*,
                             const std::string& name, void* all) {
        const auto taken = static_cast<Buffers*>(all)->extract(name);
        bytes->assign(taken.mapped().begin(), taken.mapped().end());
        return true;
    };
    // tinygltf 2.9 ignores the whole set if one is missing.
    calls.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                              void*) { return false; };
    if constexpr (requires { calls.GetFileSizeInBytes; }) {
        calls.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& name,
                                      void* all) {
            *size = static_cast<Buffers*>(all)->at(name).size();
            return true;
        };
    }
    return calls;
}

bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*user*/) {
    // A view's bounds have not been checked yet.
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

std::shared_ptr<tinygltf::Model> parse(Json json, Buffers buffers) {
    std::ranges::for_each(list(json, "images"), simplify_data_uri);
    for (Json& mesh : list(json, "meshes")) {
        for (Json& primitive : list(mesh, "primitives")) {
            // tinygltf refuses indices that have no buffer view.
            if (primitive.contains("/extensions/KHR_draco_mesh_compression"_json_pointer)) {
                primitive.erase("indices");
            }
        }
    }
    // tinygltf would refuse the whole file for one clip's sampler.
    for (Json& clip : list(json, "animations")) {
        for (Json& sampler : list(clip, "samplers")) {
            for (const char* key : {"input", "output"}) {
                sampler[key] = sampler[key].is_number_integer() ? sampler[key] : Json(-1);
            }
        }
    }
    tinygltf::TinyGLTF reader;
    reader.SetFsCallbacks(serving(buffers));
    reader.SetImageLoader(keep_encoded, nullptr);
    auto model = std::make_shared<tinygltf::Model>();
    const std::string text = json.dump();
    std::string error;
    std::string warning;
    if (!reader.LoadASCIIFromString(model.get(), &error, &warning, text.data(), text.size(), "")) {
        throw Error{error.substr(0, error.find_last_not_of(".\n") + 1)};
    }
    return model;
}

/// Returns the accessor's index. Its floats go in `extra`, which follows the model's own buffers.
std::size_t add_accessor(const std::vector<float>& floats, std::size_t count,
                         const std::string& type, const tinygltf::Model& model, Json& json,
                         std::string& extra) {
    const std::size_t size = floats.size() * sizeof(float);
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                 {"componentType", TINYGLTF_COMPONENT_TYPE_FLOAT},
                                 {"count", count},
                                 {"type", type}});
    json["bufferViews"].push_back(
        {{"buffer", model.buffers.size()}, {"byteOffset", extra.size()}, {"byteLength", size}});
    extra.append(reinterpret_cast<const char*>(floats.data()), size);
    return json["accessors"].size() - 1;
}

/// Assimp copies an attribute's bytes into floats whatever they are.
void make_floats(Json& attributes, const tinygltf::Model& model, Json& json, std::string& extra) {
    for (const auto& [name, index] : attributes.items()) {
        if (index.get<std::size_t>() >= model.accessors.size()) {
            throw Error{fmt::format("accessor {} is not there", index.dump())};
        }
        const tinygltf::Accessor& accessor = model.accessors[index.get<std::size_t>()];
        if (name.starts_with("JOINTS") || accessor.bufferView < 0 ||
            (accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT &&
             !accessor.sparse.isSparse)) {
            continue;
        }
        index =
            add_accessor(read_floats(model, index.get<int>()), accessor.count,
                         json["accessors"][index.get<std::size_t>()]["type"], model, json, extra);
    }
}

/// Assimp 5.3 and later reorder vertices and drop unused ones, so each carries its number along.
void number_vertices(Json& primitive, std::size_t count, const tinygltf::Model& model, Json& json,
                     std::string& extra) {
    Json& attributes = primitive.at("attributes");
    std::vector<float> numbers(count);
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = std::bit_cast<float>(i);
    }
    // Assimp refuses a second set of colours with no first, but drops one that is too short.
    attributes.emplace("COLOR_0", add_accessor({0}, 1, "SCALAR", model, json, extra));
    attributes["COLOR_1"] = add_accessor(numbers, count, "SCALAR", model, json, extra);
    const auto compressed = "/extensions/KHR_draco_mesh_compression/attributes"_json_pointer;
    if (primitive.contains(compressed)) {
        primitive[compressed].erase("COLOR_1");
    }
}

Buffers rewrite_for_assimp(Json json, const tinygltf::Model& model) {
    for (const char* key :
         {"animations", "cameras", "extensions", "images", "samplers", "textures"}) {
        json.erase(key);
    }
    // Only Assimp can decode the weights that Draco compressed.
    const bool needs_skins =
        std::ranges::count(model.extensionsUsed, "KHR_draco_mesh_compression") > 0;
    if (!needs_skins) {
        json.erase("skins");
    }
    for (Json& node : list(json, "nodes")) {
        if (!needs_skins) {
            node.erase("skin");
        }
        node.erase("camera");
        node.erase("extensions");
    }
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        json["materials"][i] = {{"name", std::to_string(i)}};
    }
    std::string extra;
    for (Json& mesh : list(json, "meshes")) {
        for (Json& primitive : list(mesh, "primitives")) {
            const Json positions = primitive.at("attributes").value("POSITION", Json{});
            make_floats(primitive.at("attributes"), model, json, extra);
            if (!positions.is_null() && (primitive["attributes"].contains("JOINTS_0") ||
                                         !list(primitive, "targets").empty())) {
                number_vertices(primitive, read_floats(model, positions).size() / 3, model, json,
                                extra);
            }
            for (Json& target : list(primitive, "targets")) {
                make_floats(target, model, json, extra);
            }
        }
    }
    Buffers files;
    const auto add_buffer = [&](std::string bytes) {
        const std::size_t index = files.size();
        json["buffers"][index] = {{"uri", buffer_name(index)}, {"byteLength", bytes.size()}};
        files[buffer_name(index)] = std::move(bytes);
    };
    for (const tinygltf::Buffer& buffer : model.buffers) {
        add_buffer({buffer.data.begin(), buffer.data.end()});
    }
    if (!extra.empty()) {
        add_buffer(std::move(extra));
    }
    files[gltf_for_assimp] = json.dump();
    return files;
}

}  // namespace

std::optional<GltfSource> read_gltf(std::string_view bytes, SourceFiles& files,
                                    std::vector<std::string>& warnings) try {
    const bool is_glb = bytes.starts_with("glTF");
    if (is_glb && word_at(bytes, 4) < 2) {
        throw Error{"binary glTF 1 is not supported; export it as glTF 2"};
    }
    const Chunks chunks = is_glb ? split_glb(bytes) : Chunks{bytes, {}};
    Json json = Json::parse(detail::to_utf8(std::string{chunks.json}));
    const Json version = json.value("/asset/version"_json_pointer, Json{1});
    if (!version.is_string() || version.get<std::string>() < "2") {
        return std::nullopt;
    }
    check_extensions(json, warnings);
    choose_scene(json);
    Buffers buffers = read_buffers(json, chunks.binary, files);
    const std::shared_ptr<const tinygltf::Model> model = parse(json, std::move(buffers));
    return GltfSource{model, rewrite_for_assimp(std::move(json), *model)};
} catch (const Json::exception& error) {
    const std::string_view text = error.what();
    throw Error{fmt::format("it is not valid glTF: {}", text.substr(text.find("] ") + 2))};
}

std::vector<std::uint32_t> vertex_numbers(const aiMesh& mesh) {
    if (!mesh.HasVertexColors(1)) {
        throw Error{"its positions are not three numbers each"};
    }
    std::vector<std::uint32_t> numbers;
    for (const aiColor4D& carrier : std::span{mesh.mColors[1], mesh.mNumVertices}) {
        numbers.push_back(std::bit_cast<std::uint32_t>(carrier.r));
    }
    return numbers;
}

}  // namespace troupe::import
