#include "swatch.hpp"

namespace troupe::test {
namespace {

/// Clear glass before a wall, which is red on the left and green on the right.
struct Pane : Swatch {
    Pane() {
        data.roughness = 0;
        data.transmission = 1;
        add(Primitive::box, unlit,
            {at({-2, 0, -5}, red, {4, 9, 1}), at({2, 0, -5}, green, {4, 9, 1})});
    }
};

TEST_CASE_FIXTURE(Pane, "glass shows what is behind it, less what it reflects, in its own colour") {
    draw();
    CHECK(shows(-0.1F, 0, {250, 0, 0}));
    CHECK(shows(0.1F, 0, {0, 250, 0}));
    list.batches[0].instances[0].color = {0.5F, 0, 1, 1};
    draw();
    CHECK(shows(-1, 0, {184, 0, 0}));
    CHECK(shows(1, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Pane, "nothing passes where the map's red is 0, or through a metal") {
    data.transmission_texture = map({0, 255, 255, 255, 255, 0, 0, 255});
    draw();
    CHECK(shows(-1, 0, {0, 0, 0}));
    CHECK(shows(1, 0, {0, 250, 0}));
    data.metallic = 1;
    draw();
    CHECK(shows(1, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Pane, "rough glass blurs what is behind it") {
    data.roughness = 0.7F;
    draw();
    CHECK(pixel(-0.1F, 0).g > 100);
    CHECK(pixel(0.1F, 0).r > 100);
    CHECK(pixel(-1.8F, 0).g < 10);
}

TEST_CASE_FIXTURE(Pane, "a thick slab at an angle shifts the picture by Snell's law") {
    // At 45°, light inside turns by 16.9°, and so moves 0.58 m to the side in 2 m.
    list.batches[0].instances[0].world =
        glm::scale(glm::rotate(glm::mat4{1}, glm::radians(45.0F), {0, 1, 0}), glm::vec3{4});
    data.thickness = 0.5F;
    list.batches[0].instances[0].world[3] = {-1.41F, 0, 0};
    draw();
    CHECK(pixel(0.5F, 0).r > 230);
    CHECK(pixel(0.66F, 0).g > 230);
    SUBCASE("but not with the index of air") {
        data.ior = 1;
    }
    SUBCASE("but not where the map's green is 0") {
        data.thickness_texture = map({255, 0, 255, 255});
    }
    draw();
    CHECK(pixel(0.1F, 0).g > 230);
}

TEST_CASE_FIXTURE(Pane, "a volume absorbs by its thickness in metres") {
    data.attenuation_color = {0.5F, 1, 1};
    data.attenuation_distance = 2;
    data.thickness = 2;
    draw();
    CHECK(shows(-1, 0, {184, 0, 0}));
    CHECK(shows(1, 0, {0, 250, 0}));
    list.batches[0].instances[0].world[2].z = 2;
    draw();
    CHECK(shows(-1, 0, {134, 0, 0}));
}

TEST_CASE_FIXTURE(Pane, "glass shows other glass, blended meshes and particles behind it") {
    list.batches.pop_back();
    list.background = glm::vec3{1};
    glm::ivec3 expected{0, 250, 0};
    SUBCASE("glass") {
        list.batches.push_back(list.batches[0]);
        list.batches[1].instances = {at({0, 0, -3}, green)};
        expected.g = 246;
    }
    SUBCASE("a blended mesh, even one whose centre is nearer than the glass's") {
        list.batches[0].instances = {at({8, 0, 0}, white, {20, 4, 1})};
        add(Primitive::box, glass, {at({0, 0, -2}, green)});
    }
    SUBCASE("particles") {
        list.particles.push_back({.look = {.colors = {green}, .sizes = {3}},
                                  .emitters = {{}},
                                  .ring = std::make_shared<const std::vector<DrawParticle>>(
                                      1, DrawParticle{.position = {0, 0, -3}}),
                                  .end = 1});
    }
    draw();
    CHECK(shows(0, 0, expected));
}

TEST_CASE_FIXTURE(Pane, "what is in front of frosted glass stays sharp, and does not show in it") {
    list.batches.pop_back();
    data.roughness = 0.6F;
    list.background = {0, 0, 1};
    const DrawInstance card = at({0, 0, 3}, {0, 1, 0, 0.5F}, {1, 1, 0.1F});
    glm::ivec3 expected{0, 188, 184};
    SUBCASE("an opaque mesh") {
        add(Primitive::box, unlit, {card});
        list.batches[1].instances[0].color.a = 1;
        expected = {0, 255, 0};
    }
    SUBCASE("a blended mesh") {
        add(Primitive::box, glass, {card});
    }
    SUBCASE("a faded gauge") {
        list.gauges.push_back({.sign = {.world = card.world, .color = card.color}});
    }
    SUBCASE("a particle") {
        const auto square = std::make_shared<TextureData>(TextureData{1, 1, {255, 255, 255, 255}});
        list.particles.push_back(
            {.look = {.colors = {green}, .opacities = {0.5F}, .texture = square, .softness = 0.1F},
             .emitters = {{}},
             .ring = std::make_shared<const std::vector<DrawParticle>>(
                 1, DrawParticle{.position = {0, 0, 3}}),
             .end = 1});
    }
    draw();
    CHECK(shows(0.45F, 0, expected));
    CHECK(shows(0.55F, 0, {0, 0, 250}));
}

TEST_CASE_FIXTURE(Pane, "a thing in front of thick glass is not refracted in it") {
    list.batches[0].instances[0].world =
        glm::scale(glm::rotate(glm::mat4{1}, glm::radians(45.0F), {0, 1, 0}), glm::vec3{4});
    list.batches[0].instances[0].world[3] = {-1.41F, 0, 0};
    data.thickness = 0.5F;
    add(Primitive::box, unlit, {at({-1.5F, 0, 5}, {0, 0, 1, 1}, glm::vec3{0.4F})});
    draw();
    CHECK(shows(-1.5F, 0, {0, 0, 255}));
    CHECK(pixel(-0.92F, 0).b == 0);
    CHECK(pixel(-0.92F, 0).r > 230);
}

TEST_CASE_FIXTURE(Pane,
                  "one instance of glass shows another, and glass that fades shows both ways") {
    list.batches.pop_back();
    list.background = glm::vec3{1};
    list.batches[0].instances.push_back(at({0, 0, -3}, green));
    draw();
    CHECK(shows(0, 0, {0, 246, 0}));
    list.batches[0].instances = {at({0, 0, 0}, {0, 1, 0, 0.5F})};
    list.batches[0].state.blended = true;
    draw();
    CHECK(shows(0, 0, {188, 253, 188}));
}

TEST_CASE_FIXTURE(Pane, "clear glass adds no fog of its own") {
    list.fog = {.color = glm::vec3{0, 0, 0.5F}, .from = 0, .to = 30};
    data.ior = 1;
    draw();
    const glm::ivec3 through = pixel(-1, 0);
    list.batches.erase(list.batches.begin());
    draw();
    CHECK(glm::distance(glm::vec3{through}, glm::vec3{pixel(-1, 0)}) < 4);
}

TEST_CASE_FIXTURE(Pane, "glass and bloom work together") {
    list.effects.bloom = 1;
    draw();
    CHECK(shows(-1, 0, {250, 0, 0}));
}

}  // namespace
}  // namespace troupe::test
