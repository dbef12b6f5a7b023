#include "drawing.hpp"
#include "gltf_studio.hpp"

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::test;
using doctest::Approx;
using Warnings = std::vector<std::string>;

TEST_CASE_FIXTURE(GltfStudio, "a stray byte in a glTF name becomes the replacement character") {
    std::string text = triangle_gltf;
    text.insert(text.find("sign") + 4, "\xE9");
    CHECK(Drawing{load(write("sign.gltf", text)).model}.corners.contains("/sign\uFFFD"));
}

TEST_CASE_FIXTURE(GltfStudio, "a glTF material keeps its five maps, with their samplers and sets") {
    const ModelData sign =
        model(attributes(
                  R"("POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "NORMAL": 3, "TANGENT": 4)") +
              R"(, "materials": [{
        "pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 0.75,
          "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
            {"offset": [1, 2], "scale": [3, 4], "rotation": 1.57079633}}},
          "metallicRoughnessTexture": {"index": 1}},
        "normalTexture": {"index": 1, "scale": 2},
        "occlusionTexture": {"index": 1, "texCoord": 1, "strength": 0.5},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                       "KHR_materials_unlit": {}}}])");
    const MaterialData& material = sign.materials.at(0);
    const TextureUse base = material.base_color_texture.value();
    CHECK(sign.textures.size() == 2);
    CHECK(sign.textures.at(base.texture).pixels.at(0) == 'a');
    CHECK(base == TextureUse{base.texture, false, TextureWrap::clamp, TextureWrap::mirror,
                             TextureFilter::nearest, false, base.transform});
    CHECK(near({base.transform * glm::vec3{1, 1, 1}, 0}, {5, -1, 0}));
    CHECK(near({material.metallic, material.roughness, material.normal_scale}, {0.25F, 0.75F, 2}));
    CHECK(material.normal_texture.value() == material.metallic_roughness_texture.value());
    CHECK(material.occlusion_texture.value().second_uv);
    CHECK(material.occlusion_strength == 0.5F);
    CHECK(material.emissive_texture.value().texture == base.texture);
    CHECK(material.emissive == glm::vec3{4, 2, 0});
    CHECK(material.unlit);
    CHECK(sign.meshes.at(0).vertices.at(0).uv == glm::vec2{0.25F, 0.5F});
    CHECK(sign.meshes.at(0).second_uvs.at(0) == glm::vec2{2, 3});
    CHECK(sign.meshes.at(0).tangents.at(0) == glm::vec4{0, 1, 0, -1});
}

TEST_CASE_FIXTURE(GltfStudio,
                  "a missing normal map is left out, where a missing colour is magenta") {
    const auto [inputs, warnings, sign, files] =
        load(file(R"("images": [{"uri": "x"}, {"uri": "y"}],
        "materials": [{"normalTexture": {"index": 1},
                       "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])"));
    CHECK(warnings == Warnings{"the texture 'x' is missing; the texture 'y' is missing"});
    CHECK(sign.materials.at(0).base_color_texture);
    CHECK_FALSE(sign.materials.at(0).normal_texture);
}

TEST_CASE_FIXTURE(GltfStudio,
                  "quantised attributes are read, and a colour with no alpha is opaque") {
    const MeshData mesh = model(attributes(R"("POSITION": 5, "COLOR_0": 5)") +
                                R"(, "extensionsRequired": ["KHR_mesh_quantization"])")
                              .meshes.at(0);
    CHECK(mesh.vertices.at(2).position == glm::vec3{0, 1, 1});
    CHECK(mesh.vertices.at(1).color == glm::vec4{1, 0, 0, 1});
}

TEST_CASE_FIXTURE(GltfStudio,
                  "a required extension is an error for geometry and a warning for looks") {
    CHECK(refusal(file(R"("extensionsRequired": ["X_packed_meshes"])")) ==
          "it requires the extension X_packed_meshes, which is not supported; export it "
          "without");
    const assets::BakedModel baked = load(file(R"("extensionsRequired": ["X_materials_fur"])"));
    CHECK(baked.model.meshes.size() == 1);
    CHECK(baked.warnings ==
          Warnings{"it may look wrong, as the extension X_materials_fur is not supported"});
}

TEST_CASE_FIXTURE(GltfStudio, "Draco gives as many meshes as the file that was compressed") {
    CHECK(
        Drawing{load(public_models / "glTF2/draco/2CylinderEngine.gltf").model}.corners.size() ==
        Drawing{load(public_models / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb").model}
            .corners.size());
}

TEST_CASE_FIXTURE(GltfStudio, "a faulty glTF file is an error that says what is wrong") {
    CHECK(refusal(file(R"("buffers": [{"uri": "gone.bin", "byteLength": 4}])")) ==
          "the buffer 'gone.bin' is missing");
    CHECK(refusal(file(R"("buffers": [{"uri": "b.ppm", "byteLength": 180}])")) ==
          "the buffer 'b.ppm' is cut short");
    CHECK(refusal(file(R"("scene": 3)")) == "its scene 3 is not there");
    CHECK(refusal(file(R"("nodes": [{"camera": 2}])")) == "camera 2 is not there");
    CHECK(refusal(write("torn.glb", std::string{"glTF\2\0\0\0\xFF\0\0\0\x40\0\0\0JSON{", 21})) ==
          "the GLB file is cut short");
}

TEST_CASE_FIXTURE(GltfStudio, "a glTF file with no scene shows its nodes, whatever their names") {
    CHECK(Drawing{model(R"("scenes": null, "nodes": [{"name": "a", "mesh": 0},
        {"name": "ROOT", "children": [0]}])")}
              .corners.contains("/ROOT/a"));
}

TEST_CASE_FIXTURE(GltfStudio,
                  "glTF's cameras and lights go to their own nodes, whatever their names") {
    const auto lit = [&](const std::string& candela) {
        return Drawing{model(R"("scenes": [{"nodes": [2, 1, 0]}],
        "nodes": [{"name": "x", "camera": 1}, {"name": "x", "camera": 0, "translation": [1, 2, 3]},
                  {"name": "x", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "cameras": [
          {"type": "perspective", "perspective": {"yfov": 1, "aspectRatio": 2, "znear": 0.5}},
          {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2, "znear": 0, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 7,
          "spot": {"innerConeAngle": 0.125, "outerConeAngle": 0.5},
          "color": [1, 0.214041, 0], "intensity": )" +
                             candela + "}]}}")}
            .optics;
    };
    const auto optics = lit("3.14159265");
    CHECK(near(optics.at("/x_2").position, {1, 2, 3}));
    CHECK(optics.at("/x_2").fields.at("field_of_view") == Approx(57.29578));
    CHECK(optics.at("/x_2").fields.at("far_plane") == 1000);
    CHECK(optics.at("/x_3").fields.at("orthographic_height") == 4);
    const Drawing::Optic& spot = optics.at("/x");
    CHECK(near(spot.color, {1, 0.5F, 0}));
    CHECK(spot.fields.at("intensity") == Approx(1));
    CHECK(spot.fields.at("cone_degrees") == Approx(57.29578));
    CHECK(spot.fields.at("cone_softness") == 0.75F);
    CHECK(spot.fields.at("range") == 7);
    CHECK(lit("2145.708").at("/x").fields.at("intensity") == Approx(1));
}

TEST_CASE_FIXTURE(GltfStudio, "lamps that would burn their model out are dimmed together") {
    const Drawing drawing{model(R"("scenes": [{"nodes": [0, 1, 2]}], "nodes": [{"mesh": 0},
        {"name": "key", "translation": [0.5, 0.5, 2],
         "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "fill", "translation": [0.5, 0.5, 4],
         "extensions": {"KHR_lights_punctual": {"light": 1}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [
          {"type": "point", "intensity": 200}, {"type": "point", "intensity": 50}]}})")};
    CHECK(drawing.optics.at("/key").fields.at("intensity") == Approx(1.5 * 2 * 2));
    CHECK(drawing.optics.at("/fill").fields.at("intensity") == Approx(1.5));
}

TEST_CASE_FIXTURE(GltfStudio, "accessors of every form are read, under Draco too") {
    struct Case {
        const char* file;
        glm::vec3 largest;
    };
    for (const auto& [name, largest] : {Case{"d_short_pos", {100, 100, 0}},
                                        {"d_skin_noibm", {1, 1, 0}},
                                        {"float_int", {1, 1, 0}},
                                        {"no_position", {1, 1, 0}},
                                        {"sparse_indices", {1, 1, 0}},
                                        {"stride_tail", {1, 1, 0}},
                                        {"zero", {0.5F, 0.5F, 0}}}) {
        const std::string path = cases / "gltf" / (std::string{name} + ".gltf");
        CAPTURE(path);
        const MeshData mesh = load(path).model.meshes.at(0);
        REQUIRE(mesh.indices.size() == 3);
        glm::vec3 reach{0};
        for (const std::uint32_t index : mesh.indices) {
            reach = glm::max(reach, mesh.vertices.at(index).position);
        }
        CHECK(near(reach, largest));
    }
}

TEST_CASE_FIXTURE(GltfStudio, "each instance of a mesh is a child of its node") {
    const Drawing drawing{model(R"("extensionsRequired": ["EXT_mesh_gpu_instancing"],
        "nodes": [{"name": "sign", "mesh": 0, "translation": [10, 0, 0], "extensions":
          {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])")};
    CHECK(drawing.corners.size() == 3);
    CHECK(near(drawing.corners.at("/sign/sign.2").at(1), {12, 0, 0}));
    CHECK(near(drawing.corners.at("/sign/sign.3").at(1), {11, 1, 0}));
    CHECK(Drawing{load(cases / "gltf/instanced.glb").model}.corners.size() == 6);
}

TEST_CASE_FIXTURE(GltfStudio, "whatever a glTF file loses is named in one warning") {
    CHECK(load(file(attributes(R"("POSITION": 0, "COLOR_1": 3, "_HEAT": 3)"))).warnings ==
          Warnings{"its vertices' COLOR_1 is left out; its vertices' _HEAT is left out"});
    CHECK(load(file(R"("extensionsUsed": ["X_materials_fur", "KHR_texture_transform", "X_y"],
        "scenes": [{"nodes": [0]}, {"nodes": [0]}])"))
              .warnings ==
          Warnings{"it may look wrong, as the extensions X_materials_fur, X_y are not "
                   "supported; its scenes other than scene 0 are left out"});
}
