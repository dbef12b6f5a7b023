#include "studio.hpp"

namespace troupe::test {
namespace {

/// Two eyes 0.5 m apart, each with half of the studio's picture.
struct Stereoscope : Studio {
    StereoView stereo{.eyes = {eye_at(-0.25F), eye_at(0.25F)}, .framebuffer = view.framebuffer};

    static Eye eye_at(float x) {
        return {glm::translate(glm::mat4{1}, {x, 0, 0}), glm::perspective(1.5F, 0.5F, 0.1F, 50.0F)};
    }

    DrawCost draw_both() {
        const DrawCost cost = renderer.draw_stereo(list, stereo);
        picture = surface.read();
        CHECK(watch.heard == "");
        return cost;
    }

    /// How many pixels of that eye's half differ much from a picture drawn for it alone.
    [[nodiscard]] int differences(int eye, int much = 70) {
        Offscreen alone{{.size = {64, 128}}};
        Renderer{}.draw(
            list, {stereo.eyes.at(eye).pose, stereo.eyes.at(eye).projection, alone.framebuffer()});
        const Picture expected = alone.read();
        int count = 0;
        for (int pixel = 0; pixel < 64 * 128; ++pixel) {
            const glm::ivec4 shown =
                picture.pixels.at((pixel / 64 * 128) + (eye * 64) + pixel % 64);
            const glm::ivec4 gap = glm::abs(shown - glm::ivec4{expected.pixels.at(pixel)});
            count += glm::any(glm::greaterThan(gap, glm::ivec4{much})) ? 1 : 0;
        }
        return count;
    }

    [[nodiscard]] float mean_x_of_red(int eye) const {
        glm::vec2 sum{0};
        for (int pixel = 0; pixel < 128 * 128; ++pixel) {
            if (pixel % 128 / 64 == eye && picture.pixels.at(pixel).r > 128) {
                sum += glm::vec2{pixel % 64, 1};
            }
        }
        return sum.x / sum.y;
    }
};

}  // namespace

TEST_CASE("each half of a stereo picture is what that eye would see alone, in one set of calls") {
    Stereoscope scope;
    // The second box is seen by the left eye only, and the third crosses both inner edges.
    scope.add(Primitive::box, unlit,
              {at({0, 0, -3}, red), at({-0.65F, 0.6F, -1}, green, glm::vec3{0.1F}),
               at({0, -1.5F, -2}, white, {9, 0.3F, 0.3F})});
    scope.list.labels.push_back({.sign = {at({0.5F, 2, -3}).world}, .text = "WWWWW"});
    const DrawCost cost = scope.draw_both();
    CHECK(cost.draw_calls == 2);
    CHECK(cost.instances == 3);
    CHECK(scope.differences(0) == 0);
    CHECK(scope.differences(1) == 0);
    scope.surface.make_current();
}

TEST_CASE("shadows, the sky, fog, shine and lines are in both eyes as they would be alone") {
    Stereoscope scope;
    scope.list.lights = {{.direction = glm::normalize(glm::vec3{1, -2, 0}), .shadows = true}};
    scope.list.sky = {.zenith = {0, 0, 1}, .horizon = glm::vec3{1}, .light = 0.1F};
    scope.list.fog = {.from = 4, .to = 12};
    scope.list.lines = {{{-3, 1.01F, -2}, {3, 1.01F, -2}, red}};
    scope.add(Primitive::box, {}, {at({0, -2, -8}, white, {20, 0.1F, 16})});
    scope.add(Primitive::sphere, {}, {at({-0.3F, -0.6F, -3}, green)});
    scope.draw_both();
    CHECK(scope.differences(0) == 0);
    CHECK(scope.differences(1) == 0);
    scope.surface.make_current();
}

TEST_CASE("each further effect is in both eyes as it would be alone") {
    Stereoscope scope;
    DrawList& list = scope.list;
    list.ambient = glm::vec3{0.02F};
    list.lights = {{.color = glm::vec3{0}}};
    scope.add(Primitive::box, {}, {at({0, 0, -4.5F}, white, {20, 20, 1})});
    scope.add(Primitive::sphere, {}, {at({0.3F, 0, -3}, white, glm::vec3{1.5F})});
    const auto material = std::make_shared<DrawMaterial>();
    list.batches[1].material = material;
    const auto check_against = [&](const auto& add_effect) {
        scope.draw_both();
        const Picture before = scope.picture;
        add_effect();
        scope.draw_both();
        CHECK(scope.picture.pixels != before.pixels);
        CHECK(scope.differences(0, 12) < 40);
        CHECK(scope.differences(1, 12) < 40);
        scope.surface.make_current();
    };
    SUBCASE("lamp shadows") {
        list.lights = {{.kind = LightKind::point,
                        .color = glm::vec3{9},
                        .position = {1, 2, -1},
                        .shadows = true}};
        check_against([&] { list.effects.lamp_shadows = 1; });
    }
    SUBCASE("clusters") {
        check_against([&] {
            for (int index = 0; index < 100; ++index) {
                const glm::vec3 place{(index % 10) - 5, (index / 10) - 5, -3.7F};
                list.lights.push_back({.kind = LightKind::point,
                                       .color = {0.1F, 0, 0},
                                       .position = place,
                                       .range = 0.6F});
            }
        });
    }
    SUBCASE("ambient occlusion") {
        list.ambient = glm::vec3{1};
        check_against(
            [&] { list.effects = {.ambient_occlusion = 2, .ambient_occlusion_radius = 1}; });
    }
    SUBCASE("bloom, which does not cross into the other eye") {
        list.batches[1].instances = {at({1.2F, 0, -3}, white, glm::vec3{0.4F})};
        material->data.emissive = glm::vec3{20};
        check_against([&] { list.effects.bloom = 1; });
    }
    SUBCASE("refraction") {
        scope.add(Primitive::box, unlit, {at({0.6F, 0, -3.9F}, red, {0.6F, 9, 0.1F})});
        material->data = {.roughness = 0.3F, .transmission = 1};
        check_against([&] { material->data.thickness = 1; });
    }
    SUBCASE("a user's vertex shader") {
        list.ambient = glm::vec3{1};
        check_against([&] {
            material->vertex_shader = std::make_shared<DrawShader>(
                DrawShader{"up.glsl", "void move(inout Vertex v) { v.position.y += 1.0; }"});
        });
    }
    SUBCASE("a camera's picture") {
        list.batches[1].state = unlit;
        list.background = {0, 1, 0};
        material->textures = {std::make_shared<TextureData>(TextureData{1, 1, {0, 0, 0, 255}})};
        material->data.base_color_texture.emplace();
        material->camera = 7;
        check_against(
            [&] { list.texture_cameras = {{7, {.pose = at({0, 0, -9}).world}, {8, 8}}}; });
    }
    SUBCASE("many instances") {
        check_against([&] {
            scope.add(Primitive::box, unlit, {});
            for (int index = 0; index < 1500; ++index) {
                const glm::vec3 place{(index % 50) - 25, (index / 50) - 15, -12};
                list.batches[2].instances.push_back(at(place / 4.0F, green, glm::vec3{0.1F}));
            }
        });
    }
}

TEST_CASE("both eyes see the same level of detail") {
    Stereoscope scope;
    // The simpler level has no triangles, and only the nearer eye alone would refuse it.
    auto model = std::make_shared<ModelData>(*visuals::primitives());
    model->meshes[0].levels = {{.indices = {0, 0, 0}, .error = 0.0445F}};
    scope.list.batches = {{.model = model, .state = unlit, .instances = {at({0, 0, -3.5F}, red)}}};
    scope.stereo.eyes[0].pose[3].z = -0.5F;
    scope.stereo.eyes[1].pose[3].z = 0.5F;
    scope.draw_both();
    CHECK(scope.mean_x_of_red(0) > 0);
    CHECK(scope.mean_x_of_red(1) > 0);
    scope.list.detail_error = 1.05F;
    scope.draw_both();
    CHECK(std::ranges::count(scope.picture.pixels, glm::u8vec4{0, 0, 0, 255}) == 128 * 128);
}

TEST_CASE("the real world shows through glass in a see-through view") {
    Stereoscope scope;
    scope.add(Primitive::box, {}, {at({0, 0, -3})});
    scope.list.batches[0].material =
        std::make_shared<DrawMaterial>(DrawMaterial{.data = {.roughness = 0, .transmission = 1}});
    scope.stereo.see_through = true;
    scope.draw_both();
    const int alpha = scope.picture.pixels.at((64 * 128) + 36).a;
    CHECK(alpha > 0);
    CHECK(alpha < 30);
}

TEST_CASE("soft particles are in both eyes as they would be alone, in one call") {
    Stereoscope scope;
    scope.add(Primitive::box, unlit, {at({0, -1.5F, -3}, green, {9, 2, 4})});
    scope.list.particles.push_back({.look = {.colors = {red}, .sizes = {1.5F}, .softness = 1},
                                    .emitters = {{}},
                                    .ring = std::make_shared<const std::vector<DrawParticle>>(
                                        1, DrawParticle{.position = {0, -0.3F, -3}}),
                                    .end = 1});
    CHECK(scope.draw_both().draw_calls == 2);
    CHECK(scope.mean_x_of_red(0) > 34);
    CHECK(scope.mean_x_of_red(1) < 30);
    CHECK(scope.differences(0) == 0);
    CHECK(scope.differences(1) == 0);
    scope.surface.make_current();
}

TEST_CASE("a sign on screen hangs before both eyes, nearer than the horizon") {
    Stereoscope scope;
    scope.list.gauges.push_back(
        {.sign = {.screen = glm::vec2{0.5F}, .color = red}, .size = glm::vec2{0.2F}});
    scope.draw_both();
    CHECK(scope.mean_x_of_red(0) > 40);
    CHECK(scope.mean_x_of_red(0) + scope.mean_x_of_red(1) == doctest::Approx(63).epsilon(0.02));
}

TEST_CASE("a see-through view is transparent where nothing is drawn") {
    Stereoscope scope;
    scope.list.background = glm::vec3{1};
    scope.add(Primitive::box, unlit, {at({0, 0, -3}, red)});
    scope.stereo.see_through = true;
    scope.draw_both();
    CHECK(scope.picture.pixels.at(0) == glm::u8vec4{0});
    CHECK(scope.picture.pixels.at((64 * 128) + 36) == glm::u8vec4{255, 0, 0, 255});
}

}  // namespace troupe::test
