// Baked folders are kept, so format_1.baked is never written again. A new layout is a new version.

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

}  // namespace

TEST_CASE("a model that was baked in format 1 reads back with every field") {
    const assets::BakedModel kept = assets::decode(ext::read_file(FORMAT_1));
    CHECK(kept.model.materials.at(0) == material());
    CHECK((assets::encode(kept) == assets::encode(with_every_field())));
}
