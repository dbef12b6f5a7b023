#include "gltf_studio.hpp"

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::test;
using Warnings = std::vector<std::string>;

namespace {

std::string with_extensions(const std::string& listed) {
    return R"("materials": [{"name": "paint", "extensions": {)" + listed + "}}]";
}

std::string with_variants(const std::string& mappings) {
    return R"("extensionsUsed": ["KHR_materials_variants"],
      "extensions": {"KHR_materials_variants":
        {"variants": [{"name": "day"}, {"name": "night"}, {"name": "day"}, {"name": ""}]}},
      "materials": [{"emissiveTexture": {"index": 0}},
                    {"emissiveTexture": {"index": 1, "texCoord": 1}}],
      "meshes": [{"primitives": [
        {"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2},
         "targets": [{"POSITION": 3}],
         "extensions": {"KHR_materials_variants": {"mappings": )" +
           mappings + R"(}}}, {"material": 0, "attributes": {"POSITION": 0}}]}])";
}

}  // namespace

TEST_CASE_FIXTURE(GltfStudio, "the numbers of glTF's material extensions are read") {
    const assets::BakedModel baked = load(file(with_extensions(R"(
        "KHR_materials_ior": {"ior": 2},
        "KHR_materials_specular": {"specularFactor": 0.1, "specularColorFactor": [3, 2, 1]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.2, "clearcoatRoughnessFactor": 0.3},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": 0.4},
        "KHR_materials_transmission": {"transmissionFactor": 0.5},
        "KHR_materials_volume": {"thicknessFactor": 4, "attenuationDistance": 5,
                                 "attenuationColor": [0, 0.5, 1]},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.6, "iridescenceIor": 1.75,
          "iridescenceThicknessMinimum": 50, "iridescenceThicknessMaximum": 900},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.7, "anisotropyRotation": -6})")));
    CHECK(baked.warnings.empty());
    CHECK(baked.model.materials.at(0) == MaterialData{.metallic = 1,
                                                      .roughness = 1,
                                                      .ior = 2,
                                                      .specular = 0.1F,
                                                      .specular_color = {3, 2, 1},
                                                      .clearcoat = 0.2F,
                                                      .clearcoat_roughness = 0.3F,
                                                      .sheen_color = {1, 0.5F, 0},
                                                      .sheen_roughness = 0.4F,
                                                      .transmission = 0.5F,
                                                      .thickness = 4,
                                                      .attenuation_color = {0, 0.5F, 1},
                                                      .attenuation_distance = 5,
                                                      .iridescence = 0.6F,
                                                      .iridescence_ior = 1.75F,
                                                      .iridescence_thickness = {50, 900},
                                                      .anisotropy = 0.7F,
                                                      .anisotropy_rotation = -6});
}

TEST_CASE_FIXTURE(GltfStudio, "each map of an extension keeps its sampler, transform and set") {
    using M = MaterialData;
    for (const auto& [extension, key, member] :
         {std::tuple{"specular", "specular", &M::specular_texture},
          {"specular", "specularColor", &M::specular_color_texture},
          {"clearcoat", "clearcoat", &M::clearcoat_texture},
          {"clearcoat", "clearcoatRoughness", &M::clearcoat_roughness_texture},
          {"clearcoat", "clearcoatNormal", &M::clearcoat_normal_texture},
          {"sheen", "sheenColor", &M::sheen_color_texture},
          {"sheen", "sheenRoughness", &M::sheen_roughness_texture},
          {"transmission", "transmission", &M::transmission_texture},
          {"volume", "thickness", &M::thickness_texture},
          {"iridescence", "iridescence", &M::iridescence_texture},
          {"iridescence", "iridescenceThickness", &M::iridescence_thickness_texture},
          {"anisotropy", "anisotropy", &M::anisotropy_texture}}) {
        const std::string name = "KHR_materials_" + std::string{extension};
        const std::string map = key + std::string{"Texture"};
        CAPTURE(map);
        Json material = Json::parse(R"({"emissiveTexture": {"index": 1}})");
        material["extensions"][name][map] = Json::parse(R"({"index": 0, "texCoord": 1, "scale": 3,
            "extensions": {"KHR_texture_transform": {"offset": [1, 2]}}})");
        const assets::BakedModel baked =
            load(file(attributes(R"("POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2)") +
                      R"(, "extensionsRequired": [")" + name + R"("], "materials": [)" +
                      material.dump() + "]"));
        MaterialData expected{.metallic = 1, .roughness = 1, .emissive_texture = TextureUse{}};
        expected.*member = {1,
                            true,
                            TextureWrap::clamp,
                            TextureWrap::mirror,
                            TextureFilter::nearest,
                            false,
                            {1, 0, 0, 1, 1, 2}};
        expected.clearcoat_normal_scale = expected.clearcoat_normal_texture ? 3 : 1;
        CHECK(baked.warnings.empty());
        CHECK(baked.model.materials.at(0) == expected);
        CHECK(baked.model.textures.at(1).pixels.at(0) == 'a');
        CHECK(baked.model.meshes.at(0).second_uvs.at(0) == glm::vec2{2, 3});
    }
}

TEST_CASE_FIXTURE(GltfStudio, "a faulty term of a material is named, with what became of it") {
    const assets::BakedModel baked = load(file(with_extensions(R"(
        "KHR_materials_clearcoat": {"clearcoatFactor": 1e300, "clearcoatRoughnessFactor": "dull"},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 1]})")));
    CHECK(baked.warnings ==
          Warnings{"the clearcoatFactor of the material 'paint' is out of range, and 1 is used; "
                   "the clearcoatRoughnessFactor of the material 'paint' is left out: it is not a "
                   "number; the sheenColorFactor of the material 'paint' is left out: it is not 3 "
                   "numbers"});
    CHECK(baked.model.materials.at(0) ==
          MaterialData{.metallic = 1, .roughness = 1, .clearcoat = 1});
}

TEST_CASE_FIXTURE(GltfStudio, "specular and glossiness keep their colours exactly") {
    const auto older = [&](const std::string& fields) {
        return model(with_extensions(R"("KHR_materials_pbrSpecularGlossiness": {)" + fields + "}"));
    };
    CHECK(older(R"("diffuseFactor": [0.5, 0, 0, 0.75], "glossinessFactor": 0.25,
                   "specularFactor": [0.04, 0.5, 1])")
              .materials.at(0) == MaterialData{.base_color = {0.5F, 0, 0, 0.75F},
                                               .roughness = 0.75F,
                                               .ior = 0,
                                               .specular_color = {0.04F, 0.5F, 1}});

    const ModelData mapped = older(R"("diffuseTexture": {"index": 1}, "glossinessFactor": 0.8,
        "specularGlossinessTexture": {"index": 0})");
    const MaterialData& material = mapped.materials.at(0);
    const auto pixels = [&](const auto& use) {
        return mapped.textures.at(use.value().texture).pixels;
    };
    CHECK(pixels(material.base_color_texture).at(0) == 255);
    CHECK(pixels(material.specular_color_texture).at(0) == 'a');
    CHECK(pixels(material.metallic_roughness_texture).at(1) == 51);
    CHECK(material.roughness == 1);
    CHECK(material.metallic == 0);
}

TEST_CASE_FIXTURE(GltfStudio,
                  "a variant gives a mesh another material, which may read another set") {
    const assets::BakedModel baked =
        load(file(with_variants(R"([{"material": 1, "variants": [1, 3]}])")));
    const ModelData& sign = baked.model;
    CHECK(baked.warnings.empty());
    CHECK(sign.variants == std::vector<std::string>{"day", "night", "day_2", "variant"});
    CHECK(sign.materials.size() == 2);
    CHECK(sign.meshes.at(0).material == 0);
    CHECK(sign.meshes.at(0).morph_targets.size() == 1);
    CHECK(sign.meshes.at(0).variant_materials == std::vector<std::uint32_t>{0, 1, 0, 1});
    CHECK(sign.materials.at(1).emissive_texture.value().second_uv);
    CHECK(sign.meshes.at(0).second_uvs.at(0) == glm::vec2{2, 3});
    CHECK(sign.meshes.at(1).variant_materials.empty());
}

TEST_CASE_FIXTURE(GltfStudio, "a mapping to a variant or a material that is missing is a warning") {
    for (const char* mappings :
         {R"([{"material": 2, "variants": [0]}])", R"([{"material": 1, "variants": [4]}])"}) {
        const assets::BakedModel baked = load(file(with_variants(mappings)));
        CHECK(baked.warnings == Warnings{"a variant of the mesh 'meshes[0]' is left out: it or its "
                                         "material is not there"});
        CHECK(baked.model.meshes.at(0).variant_materials.empty());
    }
}
