// Baked folders are kept, so format_N.baked is never written again. A new layout is a new version.

#include "assets/baked_model.hpp"

#include <troupe/ext/files.hpp>

#include <doctest/doctest.h>

namespace {

using namespace troupe;

MeshData mesh() {
    const auto three = [](auto value) { return std::vector(3, value); };
    return {.vertices = three(Vertex{{1, 2, 3}, {0, 0, 1}, {4, 5}, {0.1, 0.2, 0.3, 0.4}}),
            .indices = {2, 0, 1},
            .tangents = three(glm::vec4{1, 0, 0, -1}),
            .second_uvs = three(glm::vec2{6, 7}),
            .influences = three(Influences{{1, 0, 0, 0}, {0.75, 0.25, 0, 0}}),
            .morph_targets = {{three(glm::vec3{8}), three(glm::vec3{9})}}};
}

MaterialData material() {
    const auto map = [](float scale) {
        return TextureUse{0,
                          true,
                          TextureWrap::clamp,
                          TextureWrap::mirror,
                          TextureFilter::nearest,
                          false,
                          glm::mat3x2{scale}};
    };
    return {.base_color = {0.1, 0.2, 0.3, 0.4},
            .base_color_texture = map(2),
            .alpha_mode = AlphaMode::blend,
            .alpha_cutoff = 0.15F,
            .double_sided = true,
            .metallic = 0.25F,
            .roughness = 0.35F,
            .metallic_roughness_texture = map(3),
            .normal_texture = map(4),
            .normal_scale = 0.45F,
            .occlusion_texture = map(5),
            .occlusion_strength = 0.55F,
            .emissive = {1, 2, 3},
            .emissive_texture = map(6)};
}

assets::BakedModel with_every_field() {
    assets::BakedModel baked{.inputs = {{"arm.glb", 7}}, .warnings = {"careful"}, .model = {}};
    ModelData& model = baked.model;
    model.prefab = R"({"children": [{"name": "arm", "children": [{"name": "hand"}]}]})";
    model.top_nodes = {"arm"};
    model.meshes = {mesh()};
    model.materials = {material()};
    model.textures = {{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}, true}};
    model.skins = {{{{".", glm::mat4x3{2}, {}}, {"hand", glm::mat4x3{3}, 0}}}};
    model.animation = {
        .nodes = {"arm", "arm/hand"},
        .channels = {{1, AnimationChannel::Property::scale, {1, 2, 3}}},
        .clips = {
            {"wave", 2, {{0, AnimationTrack::Interpolation::step, {0.5, 2}, {4, 5, 6, 7, 8, 9}}}}}};
    return baked;
}

/// Each further term gets a value of its own.
MaterialData layered_material() {
    MaterialData all = material();
    float next = 10;
    for (const auto map : assets::material_maps) {
        all.*map = TextureUse{.transform = glm::mat3x2{++next}};
    }
    for (float* number :
         {&all.ior, &all.specular, &all.specular_color.g, &all.clearcoat, &all.clearcoat_roughness,
          &all.clearcoat_normal_scale, &all.sheen_color.g, &all.sheen_roughness, &all.transmission,
          &all.thickness, &all.attenuation_color.g, &all.attenuation_distance, &all.iridescence,
          &all.iridescence_ior, &all.iridescence_thickness.y, &all.anisotropy,
          &all.anisotropy_rotation}) {
        *number = ++next;
    }
    return all;
}

assets::BakedModel with_every_field_of_format_2() {
    assets::BakedModel baked = with_every_field();
    ModelData& model = baked.model;
    model.materials.push_back(layered_material());
    model.variants = {"plain", "layered"};
    MeshData& first = model.meshes[0];
    first.indices = {2, 0, 1, 1, 0, 2};
    first.more_influences = {std::vector(3, Influences{{0, 1, 0, 0}, {0, 0.5, 0, 0}})};
    first.levels = {{{1, 0, 2}, 0.5F}};
    first.variant_materials = {0, 1};
    model.meshes.push_back({.vertices = mesh().vertices, .lines = {2, 1}});
    model.meshes.push_back({.vertices = mesh().vertices, .points = {1}});
    baked.picture_files = {"", ext::read_file(FORMATS "/two_pixels.webp")};
    model.textures.push_back({2, 1, {10, 20, 30, 255, 40, 50, 60, 0}});
    return baked;
}

}  // namespace

TEST_CASE("a model that was baked in format 1 reads back with every field") {
    const assets::BakedModel kept = assets::decode(ext::read_file(FORMATS "/format_1.baked"));
    CHECK(kept.model.materials.at(0) == material());
    CHECK((assets::encode(kept) == assets::encode(with_every_field())));
}

TEST_CASE("a model that was baked in format 2 reads back with every field") {
    // The file holds its second texture only as a picture file.
    const assets::BakedModel kept = assets::decode(ext::read_file(FORMATS "/format_2.baked"));
    CHECK(kept.model.materials.at(1) == layered_material());
    CHECK(kept.model.variants == std::vector<std::string>{"plain", "layered"});
    const std::vector<MeshData>& meshes = kept.model.meshes;
    CHECK(meshes.at(0).more_influences.at(0).at(2).weights.y == 0.5F);
    CHECK(meshes.at(0).levels.at(0).error == 0.5F);
    CHECK(meshes.at(0).variant_materials == std::vector<std::uint32_t>{0, 1});
    CHECK(meshes.at(1).lines == std::vector<std::uint32_t>{2, 1});
    CHECK(meshes.at(2).points == std::vector<std::uint32_t>{1});
    CHECK((assets::encode(kept) == assets::encode(with_every_field_of_format_2())));
}
