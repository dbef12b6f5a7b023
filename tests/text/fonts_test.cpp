#include "text/subsets.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/random.hpp>
#include <troupe/text/typesetting.hpp>

#include <doctest/doctest.h>

namespace troupe::text {
namespace {

constexpr const char* sample = "नमस्ते क्षत्रिय 日本語 👍🏽 Hello";

/// Each glyph's picture and place.
std::vector<std::pair<std::vector<std::uint8_t>, float>> ink_of(const Block& block) {
    std::vector<std::pair<std::vector<std::uint8_t>, float>> ink;
    ink.reserve(block.glyphs.size());
    for (const Glyph& glyph : block.glyphs) {
        ink.emplace_back(glyph.font->image(glyph.id).texels, glyph.pen.x);
    }
    return ink;
}

std::vector<std::shared_ptr<const Font>> fonts_of(const Subsets& cut) {
    std::vector<std::shared_ptr<const Font>> fonts;
    fonts.reserve(cut.subsets.size());
    for (const Subsets::Subset& subset : cut.subsets) {
        fonts.push_back(std::make_shared<Font>(subset.bytes));
    }
    return fonts;
}

TEST_CASE("subsets are small, and show a text just as the whole fonts do") {
    const Subsets cut = subsets_for(std::string{sample} + "\U0010FFF0", {});
    CHECK(cut.missing == "\U0010FFF0");
    REQUIRE(cut.subsets.size() == 3);
    for (const Subsets::Subset& subset : cut.subsets) {
        CHECK(subset.bytes.size() < 100'000);
    }
    const auto fonts = std::make_shared<Fonts>(Fonts{.spare = fonts_of(cut)});
    const Block spare = typeset(sample, {.fonts = fonts});
    CHECK(spare.glyphs.front().font == fonts->spare.front().get());
    CHECK(ink_of(spare) == ink_of(typeset(sample)));
    CHECK(subsets_for("Grüße مرحبا\n\t", {}).subsets.empty());
}

TEST_CASE("a game's own fonts are measured exactly, and spare ones are not measured at all") {
    const auto cut = fonts_of(subsets_for(sample, {}));
    const auto width = [](Fonts fonts, bool portable) {
        return typeset(sample,
                       {.fonts = std::make_shared<Fonts>(std::move(fonts)), .portable = portable})
            .size.x;
    };
    CHECK(width({.own = cut}, true) == width({.own = cut}, false));
    CHECK(width({.spare = cut}, true) == width({}, true));
    CHECK(width({.own = cut}, true) != width({}, true));
}

TEST_CASE("a damaged font is refused or is drawn, and never crashes") {
    std::vector<std::string> files{std::string{Font::standard().bytes()}};
    for (const Subsets::Subset& subset : subsets_for(sample, {}).subsets) {
        files.push_back(subset.bytes);
    }
    Random random{5};
    int refused = 0;
    int drawn = 0;
    for (std::size_t round = 0; round < 400; ++round) {
        std::string bytes = files[round % files.size()];
        // The tables' directory is at the start.
        const std::size_t reach = round % 3 == 0 ? 400 : bytes.size();
        for (std::size_t count = 0; count < 2 + (reach / 300); ++count) {
            bytes[random() % reach] = static_cast<char>(random());
        }
        try {
            const auto fonts =
                std::make_shared<Fonts>(Fonts{.main = std::make_shared<Font>(bytes)});
            drawn += ink_of(typeset("क्षि日👍🏽Hب", {.fonts = fonts, .width = 4})).empty() ? 0 : 1;
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 20);
    CHECK(drawn > 100);
}

TEST_CASE("a font that is cut short anywhere is refused") {
    const std::string_view whole = Font::standard().bytes();
    for (std::size_t length = 0; length < whole.size() - 4; length += 1 + (length / 9)) {
        INFO(length);
        CHECK_THROWS_AS(Font(whole.substr(0, length), nullptr), Error);
    }
}

}  // namespace
}  // namespace troupe::text
