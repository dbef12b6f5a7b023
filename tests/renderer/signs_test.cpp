#include "renderer/glyph_atlas.hpp"
#include "studio.hpp"

#include <troupe/renderer/default_font.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

/// A full block: it inks all of its line's height, and two thirds as much in width.
constexpr const char* block = "█";

DrawSign in_world(glm::vec3 position, glm::vec4 color = white, float yaw_degrees = 0) {
    const glm::mat4 place = glm::translate(glm::mat4{1}, position);
    return {.world = glm::mat4x3{glm::rotate(place, glm::radians(yaw_degrees), {0, 1, 0})},
            .color = color};
}

TEST_CASE_FIXTURE(Studio, "a gauge fills from the left, and both its parts take its opacity") {
    list.gauges = {{in_world({0, 1, 0}, red), {2, 0.5F}, 0.25F, {0, 0, 1}},
                   {in_world({0, -1, 0}, {1, 0, 0, 0.5F}), {2, 0.5F}, 0.25F, {0, 0, 1}}};
    draw();
    CHECK(shows(-0.55F, 1, {255, 0, 0}));
    CHECK(shows(-0.45F, 1, {0, 0, 255}));
    CHECK(shows(1.05F, 1, {0, 0, 0}));
    CHECK(shows(0, 1.3F, {0, 0, 0}));
    CHECK(shows(-0.55F, -1, {188, 0, 0}));
    CHECK(shows(-0.45F, -1, {0, 0, 188}));
}

TEST_CASE_FIXTURE(Studio, "a label is upright, reads from the left and has its colour") {
    list.labels = {{.sign = in_world({0, 0, 0}, green), .text = "▀▄", .size = 2}};
    draw();
    CHECK(shows(-0.6F, 0.6F, {0, 255, 0}));
    CHECK(shows(0.6F, -0.6F, {0, 255, 0}));
    CHECK(shows(-0.6F, -0.6F, {0, 0, 0}));
    CHECK(shows(0.6F, 0.6F, {0, 0, 0}));
    CHECK(shows(-0.6F, 1.1F, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a letter many times the view's height still has a sharp edge") {
    list.labels = {{.text = "I", .size = 30}};
    draw();
    const std::span row = std::span{picture.pixels}.subspan(std::size_t{64} * 128, 128);
    const auto is_grey = [](glm::u8vec4 color) { return color.r > 0 && color.r < 255; };
    CHECK(shows(0, 0, {255, 255, 255}));
    CHECK(shows(1.9F, 0, {0, 0, 0}));
    CHECK(std::ranges::count_if(row, is_grey) <= 4);
}

TEST_CASE_FIXTURE(Studio, "a mesh hides a sign in the world, but not one on screen") {
    add(Primitive::box, unlit, {at({0, 0, 9}, red, {4, 4, 1})});
    list.labels = {{.text = block},
                   {.sign = {.screen = {{0.25F, 0.25F}}}, .text = block, .size = 0.1F}};
    list.gauges = {{.sign = {.screen = {{0.25F, 0.25F}}, .color = green}, .size = {0.4F, 0.1F}}};
    draw();
    CHECK(shows(0, 0, {255, 0, 0}));
    CHECK(shows(-1, 1, {255, 255, 255}));
    CHECK(shows(-1.7F, 1, {0, 255, 0}));
}

TEST_CASE_FIXTURE(Studio, "on screen, widths too are shares of the view's height") {
    list.gauges = {{.sign = {.screen = {{0.5F, 0.5F}}}, .size = {0.5F, 0.5F}}};
    view.framebuffer.size.y = 64;
    draw();
    CHECK(shows(0.45F, -0.55F, {255, 255, 255}));
    CHECK(shows(0.55F, -1, {0, 0, 0}));
    CHECK(shows(0, -0.45F, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "a sign turns with its actor, unless it is a billboard") {
    list.gauges = {{.sign = in_world({0, 0, 0}, white, 120), .size = {2, 1}}};
    draw();
    CHECK(shows(0.4F, 0, {255, 255, 255}));
    CHECK(shows(0.9F, 0, {0, 0, 0}));
    list.gauges[0].sign.billboard = true;
    draw();
    CHECK(shows(0.9F, 0, {255, 255, 255}));
}

TEST_CASE_FIXTURE(Studio, "in one plane a label covers a gauge, and a gauge a wall") {
    add(Primitive::box, unlit, {at({0, 0, -0.5F}, red, {4, 4, 1})});
    list.gauges = {{.sign = in_world({0, 0, 0}, green), .size = {2, 1}}};
    list.labels = {{.sign = in_world({0.5F, 0, 0}), .text = block}};
    view.pose = glm::rotate(glm::mat4{1}, -0.3F, {0, 1, 0}) * view.pose;
    draw();
    CHECK(shows(0.5F, 0, {255, 255, 255}));
    CHECK(shows(-0.5F, 0, {0, 255, 0}));
    CHECK(shows(0, 1, {255, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "glass tints a label behind it, and not one before it") {
    add(Primitive::box, glass, {at({0, 0, 0}, {0, 0, 1, 0.5F}, {4, 4, 1})});
    list.labels = {{.sign = in_world({-1, 0, 2}, red), .text = block},
                   {.sign = in_world({1, 0, -2}, red), .text = block}};
    draw();
    CHECK(shows(-1, 0, {255, 0, 0}));
    CHECK(shows(1, 0, {188, 0, 188}));
}

TEST_CASE_FIXTURE(Studio, "labels are drawn farthest first, and share a draw call") {
    list.labels.assign(500, {.sign = in_world({0, 0, 0}, red), .text = block, .size = 0.5F});
    list.labels[0].sign = in_world({0, 0, 1}, green);
    CHECK(draw().draw_calls == 1);
    CHECK(shows(0, 0, {0, 255, 0}));

    view.pose[3].x = 10;
    CHECK(draw().draw_calls == 0);
}

TEST_CASE_FIXTURE(Studio, "a label's own font is used, and one that has gone is an error") {
    list.labels = {{.text = "I", .size = 4}};
    draw();
    CHECK(shows(0.25F, 0, {0, 0, 0}));
    list.labels[0].font =
        renderer::find_default_font().replace_filename("DejaVuSans-Bold.ttf").string();
    draw();
    CHECK(shows(0.25F, 0, {255, 255, 255}));
    list.labels[0].font = "gone.ttf";
    CHECK_THROWS_WITH(draw(), doctest::Contains{"gone.ttf"});
}

TEST_CASE_FIXTURE(Studio, "the atlas makes each glyph once, and starts a page when one is full") {
    renderer::GlyphAtlas atlas;
    const renderer::Font& font = atlas.font("");
    std::size_t bytes = 0;
    const GLuint first_page = atlas.image(font, font.glyph_of('A'), bytes).page;
    const std::size_t bytes_of_one = bytes;
    CHECK(atlas.image(font, font.glyph_of('A'), bytes).page == first_page);
    CHECK(bytes == bytes_of_one);

    GLuint last_page = first_page;
    for (int glyph = 0; glyph < 2000 && last_page == first_page; ++glyph) {
        last_page = std::max(last_page, atlas.image(font, glyph, bytes).page);
    }
    CHECK(last_page != first_page);
    CHECK(glGetError() == GL_NO_ERROR);
}

}  // namespace
}  // namespace troupe::test
