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
    [[nodiscard]] int differences(int eye) {
        Offscreen alone{{.size = {64, 128}}};
        Renderer{}.draw(
            list, {stereo.eyes.at(eye).pose, stereo.eyes.at(eye).projection, alone.framebuffer()});
        const Picture expected = alone.read();
        int count = 0;
        for (int pixel = 0; pixel < 64 * 128; ++pixel) {
            const glm::ivec4 shown =
                picture.pixels.at((pixel / 64 * 128) + (eye * 64) + pixel % 64);
            const glm::ivec4 gap = glm::abs(shown - glm::ivec4{expected.pixels.at(pixel)});
            count += glm::any(glm::greaterThan(gap, glm::ivec4{70})) ? 1 : 0;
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
