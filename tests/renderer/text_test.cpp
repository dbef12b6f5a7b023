#include "renderer/typesetting.hpp"
#include "support/scratch_folder.hpp"

#include <troupe/renderer/default_font.hpp>

#include <doctest/doctest.h>

namespace troupe::renderer {
namespace {

struct Press {
    Font font{find_default_font().string()};

    [[nodiscard]] std::vector<SetGlyph> set(std::string_view text,
                                            Align align = Align::left) const {
        return typeset(text, font, align);
    }
};

void add_box(std::vector<Edge>& outline, glm::vec2 low, glm::vec2 high) {
    const glm::vec2 right{high.x, low.y};
    const glm::vec2 left{low.x, high.y};
    outline.insert(outline.end(), {{low, right}, {right, high}, {high, left}, {left, low}});
}

TEST_CASE_FIXTURE(Press, "characters of one to four bytes each get their own glyph") {
    const std::vector<SetGlyph> glyphs = set("aЖ€😀");
    const std::u32string characters = U"aЖ€😀";
    REQUIRE(glyphs.size() == characters.size());
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        CHECK(glyphs[index].glyph == font.glyph_of(characters[index]));
        CHECK(glyphs[index].glyph != font.glyph_of(0xFFFD));
    }
}

TEST_CASE_FIXTURE(Press,
                  "bad bytes and missing glyphs give a replacement, and spare what follows") {
    for (const std::string bad :
         {"\xFF", "\x80", "\xE2\x82", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "漢"}) {
        CHECK(set(bad + "z") == set("\uFFFDz"));
        CHECK(set(bad) == set("\uFFFD"));
    }
}

TEST_CASE_FIXTURE(Press, "each line is aligned by itself, and the block is centred vertically") {
    const float width = font.advance(font.glyph_of('H'));
    const float baseline = set("H").at(0).pen.y;
    const std::vector<SetGlyph> right = set("HH\r\nH", Align::right);
    REQUIRE(right.size() == 3);
    CHECK(right[0].pen.x == doctest::Approx{-2 * width});
    CHECK(right[2].pen.x == doctest::Approx{-width});
    CHECK(right[0].pen.y == doctest::Approx{baseline + 0.5});
    CHECK(right[2].pen.y == doctest::Approx{baseline - 0.5});
    CHECK(set("H", Align::center).at(0).pen.x == doctest::Approx{-width / 2});
}

TEST_CASE_FIXTURE(Press, "pairs are kerned, and a tab goes to the next stop") {
    CHECK(set("AV").at(1).pen.x < font.advance(font.glyph_of('A')));
    CHECK(set("i\tx").at(1).pen.x == 2);
}

TEST_CASE("a distance field measures to the rim, with no seam where contours overlap") {
    std::vector<Edge> outline;
    add_box(outline, {0, 0}, {20, 20});
    add_box(outline, {19, 0}, {40, 20});
    const DistanceField field = distance_field(outline);
    const auto at = [&field](int x, int y) {
        return field.texels.at((y - field.origin.y) * field.size.x + x - field.origin.x);
    };
    CHECK(at(3, 10) == 183);  // 3.5 texels inside.
    CHECK(at(-4, 10) == 72);
    CHECK(at(19, 10) == 255);
    CHECK(at(-8, -8) == 0);
}

TEST_CASE("the default font is found below a folder, and its absence names the package") {
    test::ScratchFolder folder;
    const std::vector folders{folder.path() / "absent", folder.path()};
    CHECK_THROWS_WITH((void)find_default_font(folders), doctest::Contains{"fonts-dejavu-core"});
    const std::filesystem::path file = folder.write("truetype/dejavu/DejaVuSans.ttf", "");
    CHECK(find_default_font(folders) == file);
}

}  // namespace
}  // namespace troupe::renderer
