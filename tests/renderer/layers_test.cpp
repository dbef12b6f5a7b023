#include "swatch.hpp"

namespace troupe::test {
namespace {

/// A black swatch in an even white light, which therefore shows just what it reflects.
struct BlackSwatch : Swatch {
    BlackSwatch() {
        list.sky = {.zenith = glm::vec3{1},
                    .horizon = glm::vec3{1},
                    .ground = glm::vec3{1},
                    .shown = false};
        list.batches[0].instances[0].color = {0, 0, 0, 1};
    }

    void make_round() {
        list.batches[0].part = static_cast<std::uint32_t>(Primitive::sphere);
        list.batches[0].instances[0].world = at({0, 0, 0}, white, glm::vec3{4}).world;
    }
};

TEST_CASE_FIXTURE(BlackSwatch, "the index of refraction sets how much a surface reflects") {
    draw();
    CHECK(shows(0, 0, glm::ivec3{56}));  // (0.5 / 2.5)² is 4%.
    data.ior = 3;
    draw();
    CHECK(shows(0, 0, glm::ivec3{137}));  // (2 / 4)² is 25%.
    data.ior = 1;
    draw();
    CHECK(shows(0, 0, glm::ivec3{0}));
}

TEST_CASE_FIXTURE(BlackSwatch, "specular scales and tints a reflection, except a metal's") {
    data.ior = 3;
    data.specular_color = {1, 0.5F, 0};
    data.specular_texture = map({0, 0, 0, 255, 255, 255, 255, 0});
    draw();
    CHECK(shows(-1, 0, {137, 99, 0}));
    CHECK(shows(1, 0, {0, 0, 0}));
    data.specular_texture.reset();
    data.specular_color_texture = map({188, 255, 255, 255});
    draw();
    CHECK(shows(0, 0, {99, 99, 0}));
    data.specular = 0;
    data.metallic = 1;
    list.batches[0].instances[0].color = green;
    draw();
    CHECK(shows(0, 0, {0, 255, 0}));
}

TEST_CASE_FIXTURE(BlackSwatch, "a clearcoat adds a reflection of its own, where its map says") {
    data.clearcoat = 1;
    data.clearcoat_texture = map({255, 0, 0, 255, 0, 255, 255, 255});
    draw();
    CHECK(shows(-1, 0, glm::ivec3{79}));  // 4%, and 4% of the other 96%.
    CHECK(shows(1, 0, glm::ivec3{56}));
}

TEST_CASE_FIXTURE(Swatch, "a clearcoat has its own roughness and its own normal") {
    list.batches[0].instances[0].color = {0, 0, 0, 1};
    data.roughness = 1;
    const int bare = lit_from({0, 0, 1});
    data.clearcoat = 1;
    data.clearcoat_roughness = 1;
    data.clearcoat_roughness_texture = map({255, 50, 255, 255, 0, 255, 0, 255});
    lit_from({0, 0, 1});
    CHECK(pixel(-1, 0).r == 255);
    CHECK(pixel(1, 0).r < bare + 12);

    // This normal is tilted 22.5° to the right.
    data.clearcoat_normal_texture = map({176, 128, 245, 255});
    lit_from({0, 0, 1});
    CHECK(pixel(-1, 0).r < bare + 12);
    lit_from({1, 0, 1});
    CHECK(pixel(-1, 0).r == 255);
}

TEST_CASE_FIXTURE(BlackSwatch, "sheen colours the outline, and more of the middle as it roughens") {
    make_round();
    data.specular = 0;
    data.sheen_color = {0, 0, 1};
    data.sheen_roughness = 0.3F;
    draw();
    const int middle = pixel(0, 0).b;
    CHECK(pixel(0, 1.9F).b > middle + 80);
    CHECK(pixel(0, 1.9F).r == 0);
    data.sheen_roughness = 1;
    draw();
    CHECK(pixel(0, 0).b > middle + 30);
    data.sheen_roughness_texture = map({255, 255, 255, 77});
    data.sheen_color_texture = map({255, 255, 255, 255, 255, 255, 0, 255});
    draw();
    CHECK(shows(0.1F, 0, {0, 0, middle}));
    CHECK(shows(-1.9F, 0, {0, 0, 0}));
}

TEST_CASE_FIXTURE(BlackSwatch, "sheen answers a light at the outline, and not head on") {
    make_round();
    list.sky.reset();
    data.specular = 0;
    data.sheen_color = {1, 1, 1};
    data.sheen_roughness = 0.5F;
    CHECK(lit_from({0, 0, 1}) < 5);
    CHECK(pixel(1.85F, 0).r > 80);
}

TEST_CASE_FIXTURE(BlackSwatch, "a film reflects the colour whose quarter wave it is thick") {
    data.iridescence = 1;
    data.iridescence_ior = 2;
    // Three quarter waves in the film strengthen green, and four cancel it.
    data.iridescence_thickness = {540.0F * 3 / 8, 540.0F * 4 / 8};
    data.iridescence_thickness_texture = map({255, 0, 255, 255, 0, 255, 0, 255});
    draw();
    CHECK(pixel(-1, 0).g > pixel(-1, 0).b + 20);
    CHECK(pixel(-1, 0).g > 110);
    CHECK(pixel(1, 0).g < pixel(1, 0).b - 20);
    CHECK(pixel(1, 0).g < 75);
    data.iridescence_texture = map({0, 255, 255, 255});
    draw();
    CHECK(shows(-1, 0, glm::ivec3{56}));
}

TEST_CASE_FIXTURE(BlackSwatch, "a film of no thickness changes nothing") {
    data.iridescence = 1;
    data.iridescence_thickness = {0, 0};
    draw();
    CHECK(shows(0, 0, glm::ivec3{56}));
}

TEST_CASE_FIXTURE(Swatch, "anisotropy stretches a highlight along the grain, which can be turned") {
    data.metallic = 1;
    data.roughness = 0.2F;
    CHECK(lit_from({1, 0, 1}) < 30);
    data.anisotropy = 0.9F;
    CHECK(lit_from({1, 0, 1}) > 200);
    CHECK(lit_from({0, 1, 1}) < 30);
    data.anisotropy_rotation = glm::radians(45.0F);
    CHECK(lit_from({1, 1, 1.4F}) > 200);
    CHECK(lit_from({1, -1, 1.4F}) < 30);

    // The map's own 45° adds to that, and its blue is the strength.
    data.anisotropy_texture = map({218, 218, 255, 255, 218, 218, 0, 255});
    lit_from({0, 1, 1});
    CHECK(pixel(-1, 0).r > 200);
    CHECK(pixel(1, 0).r < 30);
}

TEST_CASE_FIXTURE(Swatch, "a material may have every map at once") {
    data = {.clearcoat = 1,
            .sheen_color = glm::vec3{0.1F},
            .transmission = 0.1F,
            .iridescence = 0.1F,
            .anisotropy = 0.1F};
    for (const auto each : assets::material_maps) {
        data.*each = map({128, 128, 255, 255});
    }
    data.base_color_texture = map({0, 255, 0, 255});
    lit_from({1, 0, 1});
    CHECK(pixel(0, 0).g > pixel(0, 0).r + 60);
}

TEST_CASE_FIXTURE(Swatch,
                  "a metal with no light of its own mirrors a studio, which a sky can show") {
    list.lights.clear();
    list.batches[0].part = static_cast<std::uint32_t>(Primitive::sphere);
    list.batches[0].instances = {at({0, 0, 0}, white, glm::vec3{4})};
    data = {.metallic = 1, .roughness = 0.1F};
    const auto count = [this](const auto& is_wanted) {
        return std::ranges::count_if(picture.pixels, is_wanted);
    };
    draw();
    CHECK(count([](glm::u8vec4 each) { return each.r == 255; }) > 500);
    CHECK(count([](glm::u8vec4 each) { return each.r > 60 && each.r < 180; }) > 5000);
    CHECK(count([](glm::u8vec4 each) { return each.r != each.g || each.g != each.b; }) == 0);
    CHECK(shows(1.9F, 1.9F, {0, 0, 0}));
    list.sky = {.studio = true};
    draw();
    CHECK(pixel(1.9F, 1.9F).r > 100);
}

}  // namespace
}  // namespace troupe::test
