#pragma once

#include "workshop.hpp"

#include <nlohmann/json.hpp>

namespace troupe::test {

/// Accessors: 0 positions, 1 and 2 coordinates, 3 normals, 4 tangents, and 5 bytes that stand for
/// (0, 0, 0), (1, 0, 0) and (0, 1, 1). The textures are "a+b.ppm" and "b.ppm".
inline constexpr const char* triangle_gltf =
    R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "sign", "mesh": 0}], "materials": [{}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "buffers": [{"uri": "c++.bin", "byteLength": 180}],
  "bufferViews": [{"buffer": 0, "byteLength": 168},
                  {"buffer": 0, "byteOffset": 168, "byteLength": 12, "byteStride": 4}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
    {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC2"},
    {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 120, "componentType": 5126, "count": 3, "type": "VEC4"},
    {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC3"}],
  "images": [{"uri": "a+b.ppm"}, {"uri": "b.ppm"}],
  "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729}],
  "textures": [{"source": 0, "sampler": 0}, {"source": 1}]})";

struct GltfStudio : Workshop {
    using Json = nlohmann::json;

    GltfStudio() {
        const std::array<float, 42> numbers{0,     0,    0, 1,  0, 0, 0, 1,  0,           //
                                            0.25F, 0.5F, 1, 0,  0, 1, 2, 3,  4, 5, 6, 7,  //
                                            0,     0,    1, 0,  0, 1, 0, 0,  1,           //
                                            0,     1,    0, -1, 0, 1, 0, -1, 0, 1, 0, -1};
        write("c++.bin",
              std::string{reinterpret_cast<const char*>(numbers.data()), sizeof numbers} +
                  std::string{"\0\0\0\0\xFF\0\0\0\0\xFF\xFF\0", 12});
        write("a+b.ppm", picture_of("abc"));
        write("b.ppm", picture_of("\xFF\xFF\xFF"));
    }

    /// The triangle's file, with a JSON merge patch.
    std::filesystem::path file(const std::string& changes) {
        Json json = Json::parse(triangle_gltf);
        json.merge_patch(Json::parse("{" + changes + "}"));
        return write("sign.gltf", json.dump());
    }

    ModelData model(const std::string& changes) { return load(file(changes)).model; }

    static std::string attributes(const std::string& listed) {
        return R"("meshes": [{"primitives": [{"material": 0, "attributes": {)" + listed + "}}]}]";
    }
};

}  // namespace troupe::test
