#include "base/unicode.hpp"
#include "studio.hpp"

#include <troupe/text/typesetting.hpp>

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

TEST_CASE_FIXTURE(Studio, "a label's own font is used, and a bold or slanted one is imitated") {
    list.labels = {{.text = "I", .size = 4}};
    draw();
    CHECK(shows(0.25F, 0, {0, 0, 0}));
    const auto bold = std::make_shared<text::Font>(text::Font::standard(true).bytes(), nullptr);
    list.labels[0].fonts = std::make_shared<text::Fonts>(text::Fonts{.main = bold});
    draw();
    CHECK(shows(0.25F, 0, {255, 255, 255}));

    list.labels = {{.text = "[i][color=#f00]I", .size = 4, .markup = true}};
    draw();
    CHECK(shows(0.45F, 1.1F, {255, 0, 0}));
    CHECK(shows(0.45F, -1.1F, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "an emoji keeps its own colours") {
    list.labels = {{.sign = in_world({0, 0, 0}, green), .text = "🟥", .size = 3}};
    draw();
    const glm::u8vec4 middle = picture.pixels.at((64 * 128) + 64);
    CHECK(middle.r > 200);
    CHECK(middle.g < 100);
}

TEST_CASE_FIXTURE(Studio,
                  "glyphs that fill a page of the atlas leave the earlier ones as they were") {
    list.labels = {{.sign = in_world({0, 1, 0}, green), .text = block}};
    draw();
    std::string many;
    for (char32_t character = 0x4E00; character < 0x4E00 + 600; ++character) {
        many += base::to_utf8(character);
    }
    list.labels.push_back({.sign = in_world({0, -1, 0}, red), .text = many + "\n▇", .size = 0.5F});
    CHECK(draw().uploaded_bytes > std::size_t{2048} * 2048);
    CHECK(shows(0, 1, {0, 255, 0}));
    CHECK(shows(0, -1.3F, {255, 0, 0}));
    CHECK(draw().draw_calls == 1);
    CHECK(glGetError() == GL_NO_ERROR);
}

std::shared_ptr<const TextureData> dot(glm::u8vec3 color) {
    return std::make_shared<TextureData>(TextureData{1, 1, {color.r, color.g, color.b, 255}});
}

DrawPanel panel_of(std::vector<PanelMark> marks, DrawSign sign = {}) {
    constexpr DrawRect whole{{-2, -2}, {4, 4}};
    for (PanelMark& mark : marks) {
        mark.clip = mark.clip.empty() ? whole : mark.clip;
    }
    return {sign, whole, std::make_shared<const std::vector<PanelMark>>(std::move(marks))};
}

TEST_CASE_FIXTURE(Studio, "a panel's boxes are rounded, rimmed and clipped, with Y down") {
    list.panels = {panel_of({{.box = {{-2, -2}, {2, 2}}, .color = red, .radius = 0.8F},
                             {.box = {{0, -2}, {2, 2}}, .color = green, .border = 0.3F},
                             {.box = {{-2, 0}, {4, 2}}, .clip = {{0, 0}, {1, 2}}}})};
    draw();
    CHECK(shows(-1, 1, {255, 0, 0}));
    CHECK(shows(-1.9F, 1.9F, {0, 0, 0}));
    CHECK(shows(0.15F, 1, {0, 255, 0}));
    CHECK(shows(1, 1, {0, 0, 0}));
    CHECK(shows(0.5F, -1, {255, 255, 255}));
    CHECK(shows(1.5F, -1, {0, 0, 0}));
}

TEST_CASE_FIXTURE(Studio,
                  "pictures share draw calls unless they overlap, and then keep their order") {
    const std::array pictures{dot({255, 0, 0}), dot({0, 0, 255})};
    std::vector<PanelMark> marks;
    marks.reserve(102);
    for (int index = 0; index < 100; ++index) {
        marks.push_back({.box = {{-2 + (0.04F * static_cast<float>(index)), -2}, {0.03F, 1}},
                         .picture = pictures.at(index % 2)});
    }
    list.panels = {panel_of(marks)};
    CHECK(draw().draw_calls == 2);

    marks.push_back({.box = {{-1, 0}, {2, 2}}, .picture = pictures[1]});
    marks.push_back({.box = {{0, 0}, {2, 2}}, .picture = pictures[0]});
    list.panels = {panel_of(marks)};
    CHECK(draw().draw_calls == 3);
    CHECK(shows(-0.5F, -1, {0, 0, 255}));
    CHECK(shows(0.5F, -1, {255, 0, 0}));
}

TEST_CASE_FIXTURE(Studio, "still signs upload nothing, and a panel that moves only its place") {
    list.panels = {panel_of(std::vector<PanelMark>(1000, {.box = {{0, 0}, {1, 1}}}))};
    list.labels = {{.text = "Still"}};
    CHECK(draw().uploaded_bytes > 50'000);
    CHECK(draw().uploaded_bytes == 0);
    list.panels[0].sign.world[3].x += 0.1F;
    CHECK(draw().uploaded_bytes < 200);
}

TEST_CASE_FIXTURE(Studio, "on screen a panel covers a label, but not one that is topmost") {
    list.panels = {
        panel_of({{.box = {{-1, -1}, {2, 2}}, .color = red}}, {.screen = {{0.5F, 0.5F}}})};
    list.labels = {
        {.sign = {.screen = {{0.25F, 0.5F}}}, .text = block, .size = 0.2F},
        {.sign = {.screen = {{0.75F, 0.5F}}, .topmost = true}, .text = block, .size = 0.2F}};
    draw();
    CHECK(shows(-1, 0, {255, 0, 0}));
    CHECK(shows(1, 0, {255, 255, 255}));
}

}  // namespace
}  // namespace troupe::test
