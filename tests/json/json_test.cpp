#include "json/blanks.hpp"
#include "json/parser.hpp"
#include "json/syntax.hpp"
#include "json/writer.hpp"

#include <troupe/core/random.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace troupe::json {

namespace {

/// The text as it is written again after parsing. Nothing if it is refused.
std::optional<std::string> rewritten(const std::string& text) {
    try {
        std::string out;
        append_json(out, parse_value(text));
        return out;
    } catch (const PlacedError&) {
        return std::nullopt;
    }
}

bool has_trailing_comma(std::string text) {
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; });
    return text.find(",]") != std::string::npos || text.find(",}") != std::string::npos;
}

TEST_CASE("the parser agrees with nlohmann_json on what is JSON, and on what it means") {
    const std::string sound =
        R"({"a": [0, -0, -0.0, 12.5e-3, 1E+2, 9223372036854775807, true, null, 1e-999, 5e-324],
        "é€\n": {"b": [], "c": {}, "": false}, "d": [[1.7976931348623157e308], 0.1, "x y"],
        "e": [18446744073709551615, "\ud834\udd1e\u00e9\\\"\/\b\u0000"]} /* end */)";
    const std::string alphabet =
        "{}[]\",:0189.-+eE tn\\u/*\t\x7f\xc3\xa9\xff"
        "abcd";
    Random random{3};
    int taken = 0;
    for (int round = 0; round < 10'000; ++round) {
        std::string text = sound;
        for (int edit = 0; edit < round % 3; ++edit) {
            const char other = alphabet[random() % alphabet.size()];
            text.replace(random() % text.size(), random() % 2, random() % 2, other);
        }
        INFO(text);
        const auto theirs = nlohmann::json::parse(text, nullptr, false, true);
        const std::optional<std::string> ours = rewritten(text);
        if (!theirs.is_discarded()) {
            ++taken;
            REQUIRE(nlohmann::json::parse(ours.value_or("null")) == theirs);
        } else if (!has_trailing_comma(text)) {
            REQUIRE_FALSE(ours.has_value());
        }
    }
    CHECK(taken > 4'000);
    CHECK(taken < 8'000);
}

TEST_CASE("keys are duplicates only if their texts are equal, however they are written") {
    const auto faults_in = [](const char* text) {
        Tape tape{std::make_shared<SourceText>("", text)};
        int count = 0;
        parse(tape, tape.source->text(), 8, [&](const Place&, const std::string&) { ++count; });
        return count;
    };
    CHECK(faults_in(R"({"ab": 0, "ac": {"ab": 0}, "": 0})") == 0);
    CHECK(faults_in(R"({"ab": 0, "x": {"y": 0}, "ab": 0})") == 1);
    CHECK(faults_in(R"({"\u0061b": 0, "ab": 0})") == 1);
    CHECK(faults_in(R"({"": 0, "": 0})") == 1);
}

TEST_CASE("a duplicate key is reported where it is repeated, in a small or a large object") {
    for (const int others : {1, 40}) {
        std::string text = R"({"a": 0)";
        for (int key = 0; key < others; ++key) {
            text += ", \"" + std::to_string(key) + "\": 0";
        }
        const std::size_t repeat = text.size() + 2;
        Tape tape{std::make_shared<SourceText>("", text + R"(, "\u0061": 1})")};
        std::vector<std::size_t> offsets;
        CHECK(parse(tape, tape.source->text(), 1, [&](const Place& place, const std::string&) {
                  offsets.push_back(place.offset);
              }).has_value());
        CHECK(offsets == std::vector{repeat});
    }
}

TEST_CASE("a value knows the text that it was written as, with its comments") {
    Tape tape;
    const Json root = parse(tape, R"(/* { */ {"a": [1.50, "\"]" /* ] */, ], "b": { } } // })");
    CHECK(root.find("a").value().written() == R"([1.50, "\"]" /* ] */, ])");
    CHECK(root.find("b").value().written() == "{ }");
    CHECK(root.written().ends_with("{ } }"));
}

TEST_CASE("a line ends at a line feed that is not in a comment") {
    CHECK(first_line("{} /* a\nb */ \n{}") == "{} /* a\nb */ ");
    CHECK(first_line("\"/*\"\n\"*/\"") == "\"/*\"");
    CHECK(first_line("{} // /*\n*/") == "{} // /*");
}

TEST_CASE("a value is written exactly for a program, and in the file's style for a person") {
    const Value value = Value::Map{{"a", Value::List{1e5, -0.0}}, {"b", Value::Map{{"c", "\n"}}}};
    std::string exact;
    append_json(exact, value);
    CHECK(exact == R"({"a": [1e+05, -0.0], "b": {"c": "\u000a"}})");
    CHECK(write_json(value) == R"({ "a": [100000, 0], "b": { "c": "\n" } })");
    CHECK(write_json(value, style_of(R"({"x":1})")) == R"({"a":[100000,0],"b":{"c":"\n"}})");
    CHECK(write_json(value, style_of("{\n\t\"x\": {\n\t}\n}")) ==
          "{\n\t\"a\": [100000, 0],\n\t\"b\": {\n\t\t\"c\": \"\\n\"\n\t}\n}");
    CHECK_THROWS_AS((void)write_json(NAN), Error);
}

TEST_CASE("an edit patches only the value that it changes") {
    Syntax syntax{"// top\n{\"\\u0061\" /* : */ : [1, 2], // two\n}"};
    syntax.assign(*syntax.member(&syntax.root(), "a"), Value::List{1, 3});
    const Patch patch = syntax.patch();
    REQUIRE(patch.size() == 1);
    CHECK(patch[0].removed == "2");
    CHECK(patch[0].inserted == "3");
}

}  // namespace

}  // namespace troupe::json
