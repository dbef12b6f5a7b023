#include "drawing.hpp"
#include "gltf_studio.hpp"

#include <troupe/ext/files.hpp>

#include <doctest/doctest.h>
#include <meshoptimizer.h>

using namespace troupe;
using namespace troupe::test;
using Warnings = std::vector<std::string>;

namespace {

/// A triangle that a clip turns. Its views use each filter, and the mode that `packed.glb` lacks.
struct MeshoptStudio : GltfStudio {
    MeshoptStudio() {
        const std::array<float, 9> positions{0, 0, 0, 1.5F, 0, 0, 0, 2, 0};
        const std::array<float, 12> units{0, 0.6F, 0.8F, 0, 0, 0.6F, 0.8F, 0, 0, 0.6F, 0.8F, 0};
        const std::array<float, 3> times{0, 1, 2};
        std::array<std::uint32_t, 9> filtered{};
        meshopt_encodeFilterExp(filtered.data(), 3, 12, 20, positions.data());
        add_attributes(filtered.data(), 12, "EXPONENTIAL");
        meshopt_encodeFilterOct(filtered.data(), 3, 8, 16, units.data());
        add_attributes(filtered.data(), 8, "OCTAHEDRAL");
        meshopt_encodeFilterQuat(filtered.data(), 3, 8, 16, units.data());
        add_attributes(filtered.data(), 8, "QUATERNION");
        add_attributes(times.data(), 4, "NONE");
        const std::array<unsigned, 3> indices{2, 0, 1};
        add_view(meshopt_encodeIndexSequence(scratch.data(), scratch.size(), indices.data(), 3), 4,
                 {{"mode", "INDICES"}});
        write("packed.bin", packed);
        json["buffers"][0]["byteLength"] = packed.size();
    }

    void add_attributes(const void* elements, std::size_t stride, const char* filter) {
        meshopt_encodeVertexVersion(0);
        add_view(meshopt_encodeVertexBuffer(scratch.data(), scratch.size(), elements, 3, stride),
                 stride, {{"mode", "ATTRIBUTES"}, {"filter", filter}});
    }

    void add_view(std::size_t size, std::size_t stride, Json extension) {
        extension.update({{"buffer", 0},
                          {"byteOffset", packed.size()},
                          {"byteLength", size},
                          {"byteStride", stride},
                          {"count", 3}});
        packed.append(scratch.data(), scratch.data() + size);
        Json& views = json["bufferViews"];
        views.push_back({{"buffer", 1},
                         {"byteOffset", 40 * views.size()},
                         {"byteLength", 3 * stride},
                         {"byteStride", stride},
                         {"extensions", {{"EXT_meshopt_compression", extension}}}});
    }

    std::array<unsigned char, 1024> scratch{};
    std::string packed;
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "extensionsRequired": ["EXT_meshopt_compression"],
      "buffers": [{"uri": "packed.bin"}, {"uri": "not-shipped.bin", "byteLength": 200,
                   "extensions": {"EXT_meshopt_compression": {"fallback": true}}}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3"},
        {"bufferView": 2, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC4"},
        {"bufferView": 3, "componentType": 5126, "count": 3, "type": "SCALAR"},
        {"bufferView": 4, "componentType": 5125, "count": 3, "type": "SCALAR"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 4}]}],
      "animations": [{"samplers": [{"input": 3, "output": 2}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]})");
};

std::string with_texture(const std::string& texture) {
    return R"("extensionsUsed": ["EXT_texture_webp", "KHR_texture_basisu"],
        "images": [{"uri": "a+b.ppm"}, {"uri": "other"}], "textures": [)" +
           texture + R"(], "materials": [{"emissiveTexture": {"index": 0}}])";
}

std::string two_pixels() {
    return ext::read_file(cases / "../../assets/two_pixels.webp");
}

}  // namespace

TEST_CASE_FIXTURE(Workshop, "a file that gltfpack compressed has its six cubes") {
    const assets::BakedModel baked = load(cases / "gltf/packed.glb");
    CHECK(baked.warnings.empty());
    const Drawing drawing{baked.model};
    CHECK(drawing.corners.size() == 6);
    const std::vector<glm::vec3>& first = drawing.corners.at("/Cube/nodes[0]");
    CHECK(first.size() == 36);
    for (const glm::vec3 corner : first) {
        CHECK(near(glm::abs(corner), glm::vec3{0.5F}));
    }
}

TEST_CASE_FIXTURE(MeshoptStudio, "each filter of meshopt is undone, and no fallback is read") {
    const assets::BakedModel baked = load(write("packed.gltf", json.dump()));
    CHECK(baked.warnings.empty());
    CHECK(Drawing{baked.model}.corners.at("/nodes[0]") ==
          std::vector<glm::vec3>{{0, 2, 0}, {0, 0, 0}, {1.5F, 0, 0}});
    CHECK(near(baked.model.meshes.at(0).vertices.at(2).normal, {0, 0.6F, 0.8F}));
    const AnimationTrack& turn = baked.model.animation.clips.at(0).tracks.at(0);
    CHECK(turn.times == std::vector<float>{0, 1, 2});
    CHECK(near({turn.values.at(9), turn.values.at(10), turn.values.at(11)}, {0.6F, 0.8F, 0}));
}

TEST_CASE_FIXTURE(MeshoptStudio, "a faulty compressed view is an error that names it") {
    for (const auto& [change, cause] :
         {std::pair{R"({"byteLength": 9})", "its data is damaged"},
          {R"({"byteOffset": 9000})", "it passes the end of its buffer"},
          {R"({"buffer": 2})", "buffer 2 is not there"},
          {R"({"count": 4})", "its elements do not fit in its byteLength"},
          {R"({"count": -1})", "its count is not a whole number below 2^31"},
          {R"({"byteStride": 0})", "a byteStride of 0 does not suit ATTRIBUTES"},
          {R"({"mode": "TRIANGLES"})", "a byteStride of 12 does not suit TRIANGLES"},
          {R"({"mode": "TRIANGLES", "byteStride": 4, "count": 4})",
           "it ends in the middle of a triangle"},
          {R"({"filter": "QUATERNION"})", "a byteStride of 12 does not suit QUATERNION"},
          {R"({"mode": "ZIP"})", "'ZIP' is not a mode"},
          {R"({"filter": "COLOR"})", "'COLOR' is not a filter"}}) {
        Json faulty = json;
        faulty["bufferViews"][0]["extensions"]["EXT_meshopt_compression"].update(
            Json::parse(change));
        CHECK(refusal(write("packed.gltf", faulty.dump())) ==
              std::string{"buffer view 0, which meshopt compressed, cannot be read: "} + cause);
    }
}

TEST_CASE_FIXTURE(Workshop, "a WebP texture is read, and is kept as its file for baking") {
    const assets::BakedModel baked = load(cases / "gltf/webp.glb");
    CHECK(baked.warnings.empty());
    CHECK(baked.model.materials.at(0).base_color_texture);
    CHECK(baked.picture_files.at(0).size() == 104);
}

TEST_CASE_FIXTURE(GltfStudio, "a WebP texture wins over its fallback, unless it cannot be read") {
    const auto sign =
        file(with_texture(R"({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})"));
    write("other", two_pixels());
    CHECK(load(sign).model.textures.at(0).pixels.at(0) == 10);
    write("other", two_pixels().substr(0, 30));
    CHECK(load(sign).model.textures.at(0).pixels.at(0) == 'a');
    CHECK(load(sign).warnings == Warnings{"the texture 'other' cannot be decoded (damaged WebP)"});
}

TEST_CASE_FIXTURE(Workshop, "a WebP picture loads by itself") {
    CHECK(assets::load_model(write("two.webp", two_pixels()), settings, assets::AssetKind::picture)
              .model.textures.at(0)
              .pixels == std::vector<std::uint8_t>{10, 20, 30, 255, 40, 50, 60, 0});
}

TEST_CASE_FIXTURE(GltfStudio, "a KTX2 texture uses its fallback, or the warning says what to do") {
    const std::string basis = R"("extensions": {"KHR_texture_basisu": {"source": 1}}})";
    const assets::BakedModel baked = load(file(with_texture(R"({"source": 0, )" + basis)));
    CHECK(baked.warnings.empty());
    CHECK(baked.model.textures.at(0).pixels.at(0) == 'a');
    CHECK(load(file(with_texture("{" + basis))).warnings ==
          Warnings{"its KTX2 textures are left out, as KHR_texture_basisu is not supported: export "
                   "it with PNG, JPEG or WebP, or run 'gltf-transform ktxdecompress IN.glb "
                   "OUT.glb'"});
}
