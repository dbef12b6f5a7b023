#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

constexpr std::string_view clean = R"({"actors": [{"name": "é𝄞", "color": "#123456",
"behaviours": [{"type": "Gun", "rounds": 12}, {"type": "Bag", "text": "// a,] \" /* b */"}]}]})";

std::string dump_of(std::string_view scene) {
    Stage stage;
    stage.load(scene);
    return stage.dump();
}

std::string replaced(std::string_view from, std::string_view to) {
    std::string text{clean};
    return text.replace(text.find(from), from.size(), to);
}

std::string utf16(bool big_endian, bool mark) {
    const std::u16string units =
        std::filesystem::path{std::u8string{clean.begin(), clean.end()}}.u16string();
    std::string bytes;
    for (const char16_t unit : (mark ? u"\uFEFF" : u"") + units) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

TEST_CASE("a file gives the same world however an editor saved it") {
    const std::string expected = dump_of(clean);
    CHECK(expected.c_str() == Contains(R"("text": "// a,] \" /* b */")"));
    CHECK(dump_of("\xEF\xBB\xBF" + std::string{clean}) == expected);
    CHECK(dump_of(replaced("\n", "\r\n")) == expected);
    for (const bool big_endian : {false, true}) {
        CHECK(dump_of(utf16(big_endian, true)) == expected);
    }
}

TEST_CASE("a file gives the same world however a person typed it") {
    const std::string expected = dump_of(clean);
    CHECK(dump_of(replaced("\n", " // it's \"red\r")) == expected);
    CHECK(dump_of(replaced("\n", "/* one\n// two */")) == expected);
    CHECK(dump_of(replaced("}]}]}", ",}, /* , */ ],},],} // the end")) == expected);
    CHECK(dump_of(replaced("\n", " // caf\xE9\n")) == expected);
    CHECK(dump_of(replaced("behaviours", "behaviors")) == expected);
    CHECK(dump_of(replaced("color", "colour")) == expected);
    CHECK(dump_of(replaced(" 12", " 12.0")) == expected);
    CHECK(dump_of(replaced("é𝄞", R"(\u00e9\ud834\udd1e)")) == expected);
}

TEST_CASE_FIXTURE(Stage, "damaged UTF-16, and UTF-32, are refused by name") {
    CHECK(refusal(utf16(false, true) + "x").c_str() == Contains("UTF-16"));
    CHECK(refusal({"\xFF\xFE\0\0{\0\0\0", 8}).c_str() == Contains("UTF-32"));
    CHECK(refusal({"\xFF\xFE\0\xD8{\0}\0", 8}).c_str() == Contains("UTF-16 but is damaged"));
}

TEST_CASE_FIXTURE(Stage, "UTF-16 without a byte-order mark gets one error that names the cause") {
    for (const bool big_endian : {false, true}) {
        const std::vector<Fault> found = faults(utf16(big_endian, false));
        REQUIRE(found.size() == 1);
        CHECK(found[0].line == 1);
        CHECK(found[0].message.c_str() == Contains("without a byte-order mark"));
    }
}

}  // namespace
}  // namespace troupe::test
