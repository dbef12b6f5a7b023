#include "gltf/source.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/text.hpp>

#include "gltf/draco.hpp"
#include "gltf/instances.hpp"
#include "gltf/meshopt.hpp"
#include "source/source_files.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <span>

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

/// The object's array under `key`, or an empty span. Indexing would add a null.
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
    // KHR_texture_basisu is listed because a texture that has no fallback gets its own warning.
    static const std::set<std::string> supported{"EXT_mesh_gpu_instancing",
                                                 "EXT_meshopt_compression",
                                                 "EXT_texture_webp",
                                                 "KHR_draco_mesh_compression",
                                                 "KHR_lights_punctual",
                                                 "KHR_materials_anisotropy",
                                                 "KHR_materials_clearcoat",
                                                 "KHR_materials_emissive_strength",
                                                 "KHR_materials_ior",
                                                 "KHR_materials_iridescence",
                                                 "KHR_materials_pbrSpecularGlossiness",
                                                 "KHR_materials_sheen",
                                                 "KHR_materials_specular",
                                                 "KHR_materials_transmission",
                                                 "KHR_materials_unlit",
                                                 "KHR_materials_variants",
                                                 "KHR_materials_volume",
                                                 "KHR_mesh_quantization",
                                                 "KHR_texture_basisu",
                                                 "KHR_texture_transform",
                                                 "KHR_xmp",
                                                 "KHR_xmp_json_ld"};
    std::set<std::string> unknown;
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        for (const Json& listed : list(json, key)) {
            unknown.insert(listed.get<std::string>());
        }
    }
    std::erase_if(unknown, [](const std::string& name) { return supported.contains(name); });
    for (const Json& required : list(json, "extensionsRequired")) {
        const auto name = required.get<std::string>();
        const auto mentions = [&](const char* word) { return name.find(word) != name.npos; };
        if (unknown.contains(name) &&
            std::ranges::none_of(std::array{"_material", "_texture", "_technique", "_light"},
                                 mentions)) {
            throw Error{fmt::format(
                "it requires the extension {}, which is not supported; export it without", name)};
        }
    }
    if (!unknown.empty()) {
        const bool several = unknown.size() > 1;
        warnings.push_back(fmt::format("it may look wrong, as the extension{} {} {} not supported",
                                       several ? "s" : "", fmt::join(unknown, ", "),
                                       several ? "are" : "is"));
    }
}

/// tinygltf would silently treat a name that is not a string as missing.
void check_names(Json& json) {
    for (const char* key : {"scenes", "nodes", "meshes", "materials", "animations"}) {
        for (const Json& each : list(json, key)) {
            if (each.contains("name") && !each["name"].is_string()) {
                throw Error{fmt::format(R"(the name {} among its {} was not of type "string")",
                                        each["name"].dump(), key)};
            }
        }
    }
}

/// glTF lets a whole number be written as 3.0 or 3e0, and tinygltf does not.
void make_whole(Json& json) {
    for (std::vector<Json*> waiting{&json}; !waiting.empty();) {
        Json& value = *waiting.back();
        waiting.pop_back();
        if (value.is_structured()) {
            for (Json& inner : value) {
                waiting.push_back(&inner);
            }
        } else if (value.is_number_float()) {
            const auto number = value.get<double>();
            if (!std::signbit(number) && number <= UINT32_MAX && number == std::floor(number)) {
                value = static_cast<std::uint32_t>(number);
            }
        }
    }
}

/// tinygltf does not know every media type.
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
        const bool is_inside = simplify_data_uri(listed[i]);
        const std::string uri = is_inside ? "data" : listed[i].value("uri", "");
        const auto length = listed[i].at("byteLength").get<std::size_t>();
        std::optional<std::string> bytes;
        // A placeholder is only room for the views that `decode_meshopt` fills.
        if (listed[i].value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false) ||
            (uri.empty() && i > 0)) {
            bytes.emplace(length, '\0');
        } else if (is_inside) {
            std::vector<unsigned char> data;
            std::string media_type;
            tinygltf::DecodeDataURI(&data, media_type, listed[i]["uri"], 0, false);
            bytes.emplace(data.begin(), data.end());
        } else if (uri.empty()) {
            bytes = binary;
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
void choose_scene(Json& json, std::vector<std::string>& warnings) {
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
    const auto has_nodes = [](Json& each) { return !list(each, "nodes").empty(); };
    if (std::ranges::count_if(list(json, "scenes"), has_nodes) >
        (has_nodes(json["scenes"][scene.get<std::size_t>()]) ? 1 : 0)) {
        warnings.push_back(
            fmt::format("its scenes other than scene {} are left out", scene.dump()));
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
    // tinygltf 2.9 ignores all the callbacks if one is missing.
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
    // tinygltf refuses indices that have no buffer view, so indices are hidden from it.
    std::vector<int> indices;
    for (Json& mesh : list(json, "meshes")) {
        for (Json& primitive : list(mesh, "primitives")) {
            indices.push_back(primitive.value("indices", -1));
            primitive.erase("indices");
            primitive.emplace("attributes", Json::object());
        }
    }
    // tinygltf would refuse the whole file for one faulty sampler in a clip.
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
    auto next = indices.begin();
    for (tinygltf::Mesh& mesh : model->meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            primitive.indices = *next++;
        }
    }
    if (next != indices.end()) {
        throw Error{"a primitive's attributes are not numbers of accessors"};
    }
    return model;
}

}  // namespace

std::shared_ptr<const tinygltf::Model> read_gltf(std::string_view bytes, SourceFiles& files,
                                                 std::vector<std::string>& warnings) try {
    const bool is_glb = bytes.starts_with("glTF");
    if (is_glb && word_at(bytes, 4) < 2) {
        throw Error{"binary glTF 1 is not supported; export it as glTF 2"};
    }
    const Chunks chunks = is_glb ? split_glb(bytes) : Chunks{bytes, {}};
    Json json = Json::parse(
        is_glb ? ext::valid_utf8(chunks.json)
               : ext::valid_utf8(ext::decode_text(std::string{bytes}, ext::StrayUnits::replace)));
    const Json version = json.value("/asset/version"_json_pointer, Json{1});
    if (!version.is_string() || version.get<std::string>() < "2") {
        return nullptr;
    }
    check_extensions(json, warnings);
    check_names(json);
    make_whole(json);
    choose_scene(json, warnings);
    Buffers buffers = read_buffers(json, chunks.binary, files);
    const std::shared_ptr<tinygltf::Model> model = parse(std::move(json), std::move(buffers));
    decode_meshopt(*model);
    decode_draco(*model);
    expand_instances(*model, warnings);
    return model;
} catch (const Json::exception& error) {
    const std::string_view text = error.what();
    throw Error{fmt::format("it is not valid glTF: {}", text.substr(text.find("] ") + 2))};
}

}  // namespace troupe::import
