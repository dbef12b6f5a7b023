#include <troupe/text/typesetting.hpp>
#include <troupe/text/unicode.hpp>

#include <doctest/doctest.h>

#include <algorithm>

namespace troupe::text {
namespace {

using Lines = std::vector<std::string>;

/// The clusters of each line, from left to right.
Lines lines_of(const std::string& text, const Style& style = {}) {
    Lines lines;
    for (const Cluster& cluster : typeset(text, style).clusters) {
        lines.resize(cluster.line + 1);
        lines.back() += text.substr(cluster.begin, cluster.end - cluster.begin);
    }
    return lines;
}

float width_of(std::string_view text, const Style& style = {}) {
    return typeset(text, style).size.x;
}

Style in_language(std::string language) {
    return {.fonts = std::make_shared<Fonts>(Fonts{.language = std::move(language)})};
}

TEST_CASE("Arabic letters join, and run from right to left") {
    const Block joined = typeset("ببب");
    REQUIRE(joined.glyphs.size() == 3);
    for (const Glyph& glyph : joined.glyphs) {
        CHECK(glyph.id != typeset("ب").glyphs.at(0).id);
    }
    CHECK(joined.glyphs[0].id != joined.glyphs[2].id);
    CHECK(joined.clusters.front().begin == 4);
    CHECK(joined.clusters.front().right_to_left);
}

TEST_CASE("a line of mixed directions is in the order in which it is read") {
    CHECK(lines_of("a אבג 12 דה b") == Lines{"a הד 12 גבא b"});
    CHECK(lines_of("אב cd!") == Lines{"!cd בא"});
    CHECK(lines_of("1 - 2") == Lines{"1 - 2"});
    CHECK(lines_of("1 - 2", in_language("he")) == Lines{"2 - 1"});
}

TEST_CASE("a right-to-left paragraph wraps from its start") {
    CHECK(lines_of("אא בב גג", {.width = width_of("אא בב")}) == Lines{"בב אא", "גג"});
}

TEST_CASE("a Hindi vowel sign goes before its consonant, and conjuncts are formed") {
    const Block syllable = typeset("कि");
    REQUIRE(syllable.glyphs.size() == 2);
    CHECK(syllable.glyphs[1].id == typeset("क").glyphs.at(0).id);
    CHECK(typeset("क्ष").glyphs.size() == 1);
}

TEST_CASE("emoji are coloured, and a sequence of them is one glyph") {
    for (const char* emoji : {"👍", "⭐", "👍🏽", "🇩🇪", "👨‍👩‍👧", "❤️", "1️⃣"}) {
        INFO(std::string{emoji});
        const Block block = typeset(emoji);
        CHECK(block.clusters.size() == 1);
        CHECK(block.glyphs.at(0).font->image(block.glyphs.at(0).id).colored);
        CHECK(block.size.x < 1.2F);
    }
    CHECK(typeset("👍1").glyphs.at(1).font == &Font::standard());
    CHECK(typeset("❤").glyphs.at(0).font == &Font::standard());
}

TEST_CASE("a language chooses among the forms of a Chinese character") {
    const auto ink = [](const char* language) {
        const Glyph glyph = typeset("骨", in_language(language)).glyphs.at(0);
        return glyph.font->image(glyph.id).texels;
    };
    CHECK(ink("ja") != ink("zh-CN"));
}

TEST_CASE("lines break where Unicode allows") {
    CHECK(lines_of("one two three", {.width = width_of("one two")}) == Lines{"one two", "three"});
    CHECK(lines_of("well-known", {.width = width_of("well-kno")}) == Lines{"well-", "known"});
    CHECK(lines_of("a 1\u00A0m", {.width = width_of("a 1 i")}) == Lines{"a", "1\u00A0m"});
    CHECK(lines_of("日本語。です", {.width = width_of("日本語")}) == Lines{"日本", "語。で", "す"});
    CHECK(lines_of("ภาษาไทย", {.width = width_of("ภาษาไท")}) == Lines{"ภาษา", "ไทย"});
    CHECK(lines_of("a HHHHH", {.width = width_of("HH")}) == Lines{"a", "HH", "HH", "H"});
    CHECK(lines_of("HH", {.width = 1e-3F}) == Lines{"H", "H"});
}

TEST_CASE("a soft hyphen is seen only where a line breaks at it") {
    CHECK(width_of("HH\u00ADHH") == width_of("HHHH"));
    const Block broken = typeset("HH\u00ADHH", {.width = width_of("HHH")});
    CHECK(broken.glyphs.at(2).id == typeset("-").glyphs.at(0).id);
    CHECK(broken.size.y == 2);
}

TEST_CASE("each line is aligned by itself, with either line ending") {
    const float width = width_of("H");
    const Block right = typeset("HH\r\nH\n", {.align = Align::right});
    REQUIRE(right.glyphs.size() == 3);
    CHECK(right.size.y == 3);
    CHECK(right.glyphs[0].pen.x == doctest::Approx{0});
    CHECK(right.glyphs[2].pen.x == doctest::Approx{width});
    CHECK(right.glyphs[2].pen.y == doctest::Approx{right.glyphs[0].pen.y + 1});
    CHECK(typeset("HH\nH", {.align = Align::center}).glyphs[2].pen.x == doctest::Approx{width / 2});
    CHECK(typeset("").size == glm::vec2{0, 1});
}

TEST_CASE("pairs are kerned, a tab goes to the next stop, and a ligature can be entered") {
    CHECK(typeset("AV").glyphs.at(1).pen.x < width_of("A"));
    CHECK(typeset("i\tx").glyphs.at(1).pen.x == 2);
    const Block ligature = typeset("fi");
    CHECK(ligature.glyphs.size() == 1);
    CHECK(ligature.clusters.at(1).left == doctest::Approx{ligature.size.x / 2});
}

TEST_CASE("bad bytes and unknown characters give a replacement, and spare what follows") {
    const std::vector<Glyph> replaced = typeset("\uFFFDz").glyphs;
    for (const std::string bad : {"\xFF", "\x80", "\xE2\x82", "\U0010FFF0"}) {
        CHECK(typeset(bad + "z").glyphs == replaced);
    }
    for (const std::string bad : {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        const std::vector<Glyph> glyphs = typeset(bad + "z").glyphs;
        CHECK(glyphs.front() == replaced.front());
        CHECK(glyphs.back().id == replaced.back().id);
    }
}

TEST_CASE("markup sets bold, italic and colour within a line, and only when asked") {
    const Block block = typeset("a[b]b[i]c[/b][/i][color=#f00]d[/color]e[b]日", {.markup = true});
    REQUIRE(block.glyphs.size() == 6);
    CHECK(block.glyphs[1].font == &Font::standard(true));
    CHECK_FALSE(block.glyphs[1].thicken);
    CHECK(block.glyphs[2].slant);
    CHECK(block.glyphs[3].color == Color{1, 0, 0});
    CHECK(block.glyphs[4].font == &Font::standard());
    CHECK_FALSE(block.glyphs[4].color);
    CHECK(block.glyphs[5].thicken);
    for (const std::string plain : {"[Esc] [color=red] [/color] [", "[b]"}) {
        CHECK(typeset(escape_markup(plain), {.markup = true}).glyphs == typeset(plain).glyphs);
    }
    CHECK(typeset("[Esc]", {.markup = true}).glyphs == typeset("[Esc]").glyphs);
}

TEST_CASE("a portable text uses no font of the machine's, and is close to its real width") {
    for (const char* text :
         {"こんにちは、世界", "👍⭐", "इस खेत के नीचे सोना है, लेकिन खुदाई मेहनत का काम है"}) {
        const Block portable = typeset(text, {.portable = true});
        for (const Glyph& glyph : portable.glyphs) {
            CHECK(glyph.font == &Font::standard());
        }
        CHECK(portable.size.x == doctest::Approx{width_of(text)}.epsilon(0.2));
    }
}

TEST_CASE("a typesetter sets a text once, and forgets it when it is no longer used") {
    Typesetter typesetter;
    const auto first = typesetter.set("a", {});
    typesetter.forget_unused();
    CHECK(typesetter.set("a", {}) == first);
    CHECK(typesetter.set("a", {.markup = true}) != first);
    typesetter.forget_unused();
    typesetter.forget_unused();
    CHECK(first.use_count() == 1);
}

TEST_CASE("an unknown language has the same rules on every machine") {
    for (const std::string& language : {std::string{}, std::string{"xx"}, std::string(999, 'x')}) {
        CHECK(plural_form(1, language) == "other");
        CHECK(format_number(1234.5, language) == "1234.5");
        CHECK_FALSE(is_right_to_left(language));
    }
    CHECK(format_number(1e308, "ar-EG").size() > 600);
}

}  // namespace
}  // namespace troupe::text
