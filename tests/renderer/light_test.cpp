#include "studio.hpp"

namespace troupe::test {
namespace {

/// A wall, and a box before it whose shadow falls 1 m to the right of it.
struct Sundial : Studio {
    Sundial() {
        list.ambient = glm::vec3{0.1F};
        list.lights = {{.direction = glm::normalize(glm::vec3{1, 0, -2}), .shadows = true}};
        add(Primitive::box, {}, {at({0, 0, -0.5F}, white, {4, 4, 1})});
        add(Primitive::box, {}, {at({-1, 0, 2}, white, {0.8F, 0.8F, 0.01F})});
    }

    [[nodiscard]] bool shadowed(float x, float y) const { return pixel(x, y).r < 100; }
};

/// Red on the side of +X, and blue on the other.
std::shared_ptr<TextureData> two_tone_sky() {
    auto image = std::make_shared<TextureData>(TextureData{.width = 32, .height = 16});
    for (int pixel = 0; pixel < 32 * 16; ++pixel) {
        const std::uint8_t east = pixel % 32 < 16 ? 0 : 255;
        image->pixels.insert(image->pixels.end(), {east, 0, static_cast<std::uint8_t>(~east), 255});
    }
    return image;
}

TEST_CASE_FIXTURE(Sundial, "a shadow is darker, and a lit wall does not shadow itself") {
    draw();
    CHECK(shadowed(0, 0));
    for (const float y : {-1.5F, -0.5F, 0.5F, 1.5F}) {
        CHECK(pixel(0, y).r > 245);
    }
    list.lights[0].shadows = false;
    draw();
    CHECK(!shadowed(0, 0));
}

TEST_CASE_FIXTURE(Sundial, "what is absent, see-through, unlit or cut out leaves no shadow") {
    draw();
    SUBCASE("absent") {
        list.batches.pop_back();
    }
    SUBCASE("see-through") {
        list.batches[1].state.blended = true;
    }
    SUBCASE("unlit") {
        list.batches[1].state.lit = false;
    }
    SUBCASE("cut out") {
        list.batches[1].state.cutout = 0.5F;
        list.batches[1].instances[0].color.a = 0.2F;
    }
    draw();
    CHECK(!shadowed(0, 0));
}

TEST_CASE_FIXTURE(Sundial, "a thing far outside the view casts its shadow into it") {
    list.batches[1].instances = {at({-200, 1, 400})};
    draw();
    CHECK(shadowed(0, 1));
    CHECK(!shadowed(0, -1));
}

TEST_CASE_FIXTURE(Sundial, "shadows are drawn again only when something has moved") {
    list.batches[0].revision = 1;
    list.batches[1].revision = 2;
    CHECK(draw().draw_calls > 2);
    CHECK(draw().draw_calls == 2);
    CHECK(shadowed(0, 0));
    list.batches[1].instances[0].world[3].y = 1;
    list.batches[1].revision = 3;
    draw();
    CHECK(shadowed(0, 1));
    CHECK(!shadowed(0, 0));
}

TEST_CASE_FIXTURE(Studio, "a lamp's light ends at its range") {
    add(Primitive::box, {}, {at({0, 0, -0.5F}, white, {4, 4, 1})});
    list.lights = {{.kind = LightKind::point, .position = {0, 0, 1}, .range = 1.5F}};
    draw();
    CHECK(pixel(0, 0).r > 200);
    CHECK(shows(1.3F, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "an even sky lights a white sphere evenly, and fills the background") {
    const glm::vec3 grey{0.5F};
    list.sky = {.zenith = grey, .horizon = grey, .ground = grey};
    add(Primitive::sphere, {}, {at({0, 0, 0}, white, glm::vec3{3})});
    draw();
    CHECK(shows(1.9F, 1.9F, {188, 188, 188}));
    CHECK(shows(0, 0, {191, 191, 191}));  // With the sheen of 4%.
    CHECK(shows(0.7F, -0.7F, {191, 191, 191}));
    list.sky->shown = false;
    list.sky->light = 0.5F;
    draw();
    CHECK(shows(1.9F, 1.9F, {0, 0, 0}));
    CHECK(shows(0, 0, {139, 139, 139}));
}

TEST_CASE_FIXTURE(Studio, "a sky's picture is seen, and lights each side, from the right way") {
    list.sky = {.image = two_tone_sky()};
    view.projection = glm::perspective(0.4F, 1.0F, 0.1F, 100.0F);
    add(Primitive::sphere, {}, {at({0, 0, 0}, white, glm::vec3{3})});
    draw();
    CHECK(shows(1.9F, 1.9F, {255, 0, 0}));
    CHECK(shows(-1.9F, 1.9F, {0, 0, 255}));
    CHECK(pixel(1.3F, 0).r > 2 * pixel(1.3F, 0).b);
    CHECK(pixel(-1.3F, 0).b > 2 * pixel(-1.3F, 0).r);
}

TEST_CASE_FIXTURE(Studio, "a high-range sky gives more light than white") {
    list.sky = {.image = std::make_shared<TextureData>(TextureData{1, 1, {128, 0, 0, 131}, true})};
    add(Primitive::box, {}, {at({0, 0, 0}, {0.085F, 0, 0, 1})});
    draw();
    CHECK(shows(0, 0, {188, 0, 0}));  // 4 × (0.085 + 0.04).
}

TEST_CASE_FIXTURE(Studio, "fog hides things by their distance") {
    list.fog = {.color = glm::vec3{0, 0, 1}, .from = 20, .to = 60};
    add(Primitive::box, unlit,
        {at({-1.3F, 0, 0}, red), at({0, 0, -30.5F}, red), at({1.3F, 0, -70}, red)});
    draw();
    CHECK(shows(-1.3F, 0, {255, 0, 0}));
    CHECK(shows(0, 0, {188, 0, 188}));
    CHECK(shows(1.3F, 0, {0, 0, 255}));
}

TEST_CASE_FIXTURE(Studio, "tone mapping tells bright things apart, and leaves the rest alone") {
    list.lights = {{.color = glm::vec3{4}}};
    add(Primitive::box, {},
        {at({-1.3F, 0, 0}, {0.05F, 0, 0, 1}), at({0, 0, 0}, {0.2F, 0, 0, 1}),
         at({1.3F, 0, 0}, red)});
    add(Primitive::box, unlit, {at({0, 1.3F, 0})});
    draw();
    const glm::ivec3 dim = pixel(-1.3F, 0);
    CHECK(pixel(0, 0).r == pixel(1.3F, 0).r);
    list.tone_mapping = ToneMapping::neutral;
    draw();
    CHECK(shows(-1.3F, 0, dim));
    CHECK(pixel(0, 0).r + 4 < pixel(1.3F, 0).r);
    CHECK(shows(0, 1.3F, {255, 255, 255}));
    list.exposure = 0.25F;
    draw();
    CHECK(pixel(-1.3F, 0).r < dim.r - 60);
    list.tone_mapping = ToneMapping::filmic;
    list.exposure = 1;
    draw();
    CHECK(pixel(0, 0).r + 20 < pixel(1.3F, 0).r);
}

}  // namespace
}  // namespace troupe::test
