#include "studio.hpp"

namespace troupe::test {
namespace {

/// A wall, and a card halfway between the wall and a lamp. Its shadow is 1 m across, at x = 1.
struct LampAndCard : Studio {
    LampAndCard() {
        list.effects.lamp_shadows = 1;
        list.lights = {{.kind = LightKind::spot,
                        .color = glm::vec3{12},
                        .position = {-1, 0, 4},
                        .cone_degrees = 110,
                        .shadows = true}};
        add(Primitive::box, {}, {at({0, 0, -0.5F}, white, {4, 4, 1})});
        add(Primitive::box, {}, {at({0, 0, 2}, white, {0.5F, 0.5F, 0.01F})});
    }

    [[nodiscard]] bool shadowed(float x, float y) const { return pixel(x, y).r < 20; }
};

TEST_CASE_FIXTURE(LampAndCard,
                  "a lamp casts a shadow of the right size, and does not shadow a lit wall") {
    SUBCASE("a spot") {}
    SUBCASE("a wide spot") {
        list.lights[0].cone_degrees = 175;
    }
    SUBCASE("a point") {
        list.lights[0].kind = LightKind::point;
    }
    draw();
    const Picture with_shadow = picture;
    CHECK(shadowed(0.6F, 0.4F));
    CHECK(shadowed(1.4F, -0.4F));
    CHECK(!shadowed(1.6F, 0));
    CHECK(!shadowed(1, 0.6F));
    list.effects.lamp_shadows = 0;
    draw();
    CHECK(!shadowed(1, 0));
    CHECK(std::equal(picture.pixels.begin(), picture.pixels.begin() + (40L * 128),
                     with_shadow.pixels.begin()));
}

TEST_CASE_FIXTURE(Studio, "a point casts shadows in every direction") {
    list.effects.lamp_shadows = 1;
    list.lights = {{.kind = LightKind::point, .color = glm::vec3{12}, .shadows = true}};
    for (const glm::vec3 way : {glm::vec3{1, 0, 0},
                                {-1, 0, 0},
                                {0, 1, 0},
                                {0, -1, 0},
                                {0, 0, 1},
                                {0, 0, -1},
                                {0.6F, 0.6F, 0.53F}}) {
        CAPTURE(way.x + (2 * way.y) + (4 * way.z));
        view.pose = glm::inverse(glm::lookAt(-10.0F * way, way, {0.3F, 0.5F, 0.8F}));
        const auto placed = [&](glm::vec3 position, glm::vec3 scale) {
            return DrawInstance{view.pose * glm::mat4{at(position, white, scale).world}};
        };
        list.batches.clear();
        add(Primitive::box, {},
            {placed({0, 0, -14.5F}, {4, 4, 1}), placed({0.25F, 0.25F, -11}, {0.1F, 0.1F, 0.01F})});
        draw();
        CHECK(pixel(1, 1).r < 20);
        CHECK(std::min({pixel(-1, 1).r, pixel(1, -1).r, pixel(-1, -1).r}) > 150);
    }
}

TEST_CASE_FIXTURE(LampAndCard, "a lamp or a visual can be told to cast no shadow") {
    SUBCASE("the lamp") {
        list.lights[0].shadows = false;
    }
    SUBCASE("the visual") {
        list.batches[1].state.shadows = false;
    }
    SUBCASE("the visual, under the sun") {
        list.lights = {{.direction = glm::normalize(glm::vec3{1, 0, -2}), .shadows = true}};
        draw();
        REQUIRE(shadowed(1, 0));
        list.batches[1].state.shadows = false;
    }
    draw();
    CHECK(!shadowed(1, 0));
}

TEST_CASE_FIXTURE(LampAndCard, "a lamp shines out of its own bulb") {
    add(Primitive::sphere, {}, {at({-1, 0, 4}, white, glm::vec3{0.3F})});
    draw();
    CHECK(!shadowed(-1, 1));
    CHECK(shadowed(1, 0));
}

TEST_CASE_FIXTURE(LampAndCard, "of too many lamps, the strongest at the eye cast the shadows") {
    list.lights.insert(
        list.lights.begin(),
        {.kind = LightKind::point, .color = {0, 9, 0}, .position = {1, 0, 4}, .shadows = true});
    list.lights[1].color = {12, 0, 0};
    draw();
    CHECK(shadowed(1, 0));
    CHECK(pixel(-1, 0).g > 150);
    list.effects.lamp_shadows = 2;
    draw();
    CHECK(shadowed(1, 0));
    CHECK(pixel(-1, 0).g < 20);
}

TEST_CASE_FIXTURE(LampAndCard,
                  "a lamp's shadows are drawn again only when something near it has moved") {
    list.lights[0].range = 9;
    add(Primitive::box, {}, {at({50, 0, 0})});
    for (std::size_t index = 0; index < 3; ++index) {
        list.batches[index].revision = index + 1;
    }
    CHECK(draw().draw_calls == 4);
    list.batches[2].revision = 4;
    CHECK(draw().draw_calls == 2);
    list.batches[1].instances[0].world[3].y = 0.5F;
    list.batches[1].revision = 5;
    draw();
    CHECK(shadowed(1, 1));
    list.lights[0].position.y = 2;
    draw();
    CHECK(shadowed(1, -1));
}

TEST_CASE_FIXTURE(Studio, "hundreds of lamps light a floor as they would eight at a time") {
    add(Primitive::box, {}, {at({0, -1.5F, -10}, white, {40, 1, 40})});
    SUBCASE("in perspective") {
        view.projection = glm::frustum(-0.06F, 0.1F, -0.1F, 0.05F, 0.1F, 100.0F);
    }
    SUBCASE("with none") {
        view.pose = glm::rotate(view.pose, -0.15F, {1, 0, 0});
    }
    std::vector<DrawLight> lamps;
    lamps.reserve(400);
    for (int index = 0; index < 400; ++index) {
        lamps.push_back({.kind = index % 3 == 0 ? LightKind::spot : LightKind::point,
                         .color = {0.12F, 0.02F * static_cast<float>(index % 5), 0},
                         .position = {(index % 20) - 10, -0.5F, 10 - (index / 20)},
                         .direction = glm::normalize(glm::vec3{0.5F, -1, 0}),
                         .cone_degrees = 80,
                         .range = 0.8F});
    }
    // Their pools of light hardly overlap, so the brightest of the pictures stands for their sum.
    std::vector<glm::u8vec4> expected(128L * 128);
    for (std::size_t first = 0; first < lamps.size(); first += 8) {
        list.lights.assign(&lamps[first], &lamps[first] + 8);
        draw();
        std::ranges::transform(expected, picture.pixels, expected.begin(),
                               [](auto a, auto b) { return glm::max(a, b); });
    }
    list.lights = lamps;
    draw();
    int lit = 0;
    int dimmer = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
        lit += expected[index].r > 60 ? 1 : 0;
        dimmer += picture.pixels[index].r + 1 < expected[index].r ? 1 : 0;
        CHECK_LE(picture.pixels[index].r, expected[index].r + 45);
    }
    CHECK(lit > 1000);
    CHECK(dimmer == 0);
}

TEST_CASE_FIXTURE(Studio, "hundreds of lamps with no range all add their light") {
    add(Primitive::box, {}, {at({0, 0, -0.5F}, red, {4, 4, 1})});
    list.lights = {{.kind = LightKind::point, .color = {2, 0, 0}, .position = {0, 0, 2}}};
    draw();
    const glm::ivec3 whole = pixel(1, 1);
    list.lights[0].color /= 200;
    list.lights.resize(200, list.lights[0]);
    draw();
    CHECK(shows(1, 1, whole));
}

}  // namespace
}  // namespace troupe::test
