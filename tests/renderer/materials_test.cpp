#include "swatch.hpp"

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Swatch, "a smooth metal shines only at the mirror's angle, in its own colour") {
    list.batches[0].instances[0].color = {1, 0.2F, 0, 1};
    CHECK(lit_from({1, 0, 1}) > 150);
    data.metallic = 1;
    data.roughness = 0.2F;
    CHECK(lit_from({1, 0, 1}) < 30);
    CHECK(lit_from({0, 0, 1}) == 255);
    CHECK(pixel(0, 0).b == 0);
}

TEST_CASE_FIXTURE(Swatch, "a map's blue is metallic and its green roughness, read as they are") {
    data.metallic = data.roughness = 1;
    data.metallic_roughness_texture = map({0, 128, 255, 255, 0, 255, 0, 255});
    lit_from({1, 0, 1});
    const glm::ivec3 left = pixel(-1, 0);
    CHECK(pixel(1, 0).r > left.r + 30);
    data.metallic_roughness_texture.reset();
    data.roughness = 128.0F / 255;
    draw();
    CHECK(shows(-1, 0, left));
}

TEST_CASE_FIXTURE(Swatch,
                  "a normal map's red tilts right and its green up, with tangents or none") {
    data.normal_texture = map({200, 200, 200, 255});
    float right = 1;
    SUBCASE("with none") {}
    SUBCASE("mirrored") {
        list.batches[0].instances[0].world[0].x *= right = -1;
        list.batches[0].state.mirrored = true;
    }
    SUBCASE("with tangents") {
        auto model = std::make_shared<ModelData>(*visuals::primitives());
        model->meshes[0].tangents.assign(model->meshes[0].vertices.size(), {right = -1, 0, 0, -1});
        list.batches[0].model = model;
    }
    CHECK(lit_from({right, 1, 1}) > 185);
    CHECK(lit_from({-right, 1, 0.1F}) < 60);
    CHECK(lit_from({right, -1, 0.1F}) < 60);
    data.normal_scale = 0;
    CHECK(lit_from({right, 1, 1}) == lit_from({-right, -1, 1}));
}

TEST_CASE_FIXTURE(Swatch, "occlusion darkens the ambient light and not a lamp's") {
    data.occlusion_texture = map({0, 255, 255, 255, 255, 0, 0, 255});
    lit_from({0, 0, 1});
    CHECK(shows(-1, 0, pixel(1, 0)));
    list.lights[0].color = glm::vec3{0};
    list.ambient = glm::vec3{1};
    draw();
    CHECK(shows(-1, 0, {0, 0, 0}));
    CHECK(pixel(1, 0).r > 200);
}

TEST_CASE_FIXTURE(Swatch, "an emissive surface glows in the dark, through its sRGB map") {
    data.emissive = {1, 0.5F, 0};
    data.emissive_texture = map({100, 255, 255, 255, 0, 0, 0, 255});
    draw();
    CHECK(shows(-1, 0, {100, 188, 0}));
    CHECK(shows(1, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Swatch, "a map follows its transform, its wrap, its filter and its set of UVs") {
    list.batches[0].state = unlit;
    TextureUse& use = data.base_color_texture.emplace(map({255, 0, 0, 255, 0, 0, 255, 255}));
    use.transform[0].x = 2;
    const auto reds = [this] {
        draw();
        return glm::ivec4{pixel(-1.5F, 0).r, pixel(-0.5F, 0).r, pixel(0.5F, 0).r, pixel(1.5F, 0).r};
    };
    CHECK(reds() == glm::ivec4{255, 0, 255, 0});
    use.wrap_u = TextureWrap::mirror;
    CHECK(reds() == glm::ivec4{255, 0, 0, 255});
    use.wrap_u = TextureWrap::clamp;
    CHECK(reds() == glm::ivec4{255, 0, 0, 0});
    CHECK(shows(-1.05F, 0, {255, 0, 0}));
    use.filter = TextureFilter::linear;
    draw();
    CHECK(pixel(-1.05F, 0).b > 150);

    auto model = std::make_shared<ModelData>(*visuals::primitives());
    model->meshes[0].second_uvs.assign(model->meshes[0].vertices.size(), {0, 0});
    list.batches[0].model = model;
    use.second_uv = true;
    CHECK(reds() == glm::ivec4{255});
}

TEST_CASE_FIXTURE(Swatch,
                  "a face is seen from behind only if it is double-sided, and is then lit") {
    view.pose[3].z = 0;
    CHECK(lit_from({0, 0, 1}) == 0);
    data.double_sided = true;
    CHECK(lit_from({0, 0, 1}) > 185);
}

TEST_CASE_FIXTURE(Swatch, "a user's shader gets the surface, the time and its uniforms") {
    material->shader = std::make_shared<DrawShader>(DrawShader{"glow.glsl", R"(
        uniform vec3 color;
        uniform float roughness = 0.25;
        vec3 unit(vec3 v) { return v; }
        void shade(inout Surface surface) {
            surface.emissive = surface.position.x < 0.0 ? color : vec3(roughness * surface.seconds);
        })"});
    material->uniforms = {{"color", {0, 1, 0, 0}}, {"roughness", glm::vec4{0}}};
    list.seconds = 2;
    draw();
    CHECK(shows(-1, 0, {0, 255, 0}));
    CHECK(shows(1, 0, {0, 0, 0}));
    material->uniforms.erase("roughness");
    draw();
    CHECK(shows(1, 0, {188, 188, 188}));
    CHECK(renderer.take_faults().empty());
}

TEST_CASE_FIXTURE(Swatch, "a faulty shader is reported once, with its line, and drawn magenta") {
    material->shader = std::make_shared<DrawShader>(
        DrawShader{"glow.glsl", "void shade(inout Surface s) {\n\n  s.emissive = colour;\n}"});
    renderer.draw(list, view);
    const std::vector<std::string> faults = renderer.take_faults();
    REQUIRE(faults.size() == 1);
    CHECK(faults[0].starts_with("glow.glsl:3: "));
    CHECK(faults[0].find("colour") != std::string::npos);
    watch.heard.clear();
    list.batches[0].state.cutout = 0.5F;
    draw();
    CHECK(shows(0, 0, {255, 0, 255}));
    CHECK(renderer.take_faults().empty());
}

}  // namespace
}  // namespace troupe::test
