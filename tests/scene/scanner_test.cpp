#include "scene/read/json.hpp"

#include <troupe/core/random.hpp>

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::scene;

TEST_CASE("whatever the quick scanner takes, the full parser reads to the same tape") {
    const std::string sound =
        R"({"a": [0, -0, -0.0, 12.5e-3, 1E+2, 9223372036854775807, true, null],
        "é€": {"b": [], "c": {}, "": false}, "d": [[1.7976931348623157e308], 0.1, "x y"]})";
    const std::string alphabet =
        "{}[]\",:0189.-+eE tn\\\t\x7f\xc3\xa9\xff"
        "abcd";
    Random random{3};
    int taken = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text = sound;
        for (int edit = 0; edit < round % 3; ++edit) {
            const char other = alphabet[random() % alphabet.size()];
            text.replace(random() % text.size(), random() % 2, random() % 2, other);
        }
        // The escape after it is one that the scanner leaves to the parser.
        const auto source = std::make_shared<scene::SourceText>("", "[" + text + R"(, "\n"])");
        Tape quick{source};
        if (!scan_plain_json(quick, source->text().substr(1, text.size()), 8)) {
            continue;
        }
        ++taken;
        INFO(text);
        Tape full{source};
        Faults faults;
        REQUIRE(parse_json(full, source->text(), 9, faults).has_value());
        REQUIRE_FALSE(faults.failed());
        REQUIRE(full.unescaped == "\n");
        REQUIRE(full.tokens.size() == quick.tokens.size() + 2);
        bool same = true;
        for (std::size_t index = 0; index < quick.tokens.size(); ++index) {
            const Tape::Token& a = quick.tokens[index];
            const Tape::Token& b = full.tokens[index + 1];
            const std::uint64_t shift = a.kind >= scene::JsonKind::list ? 1ULL << 32U : 0;
            same = same && a.kind == b.kind && a.offset == b.offset && a.bits + shift == b.bits;
        }
        REQUIRE(same);
    }
    CHECK(taken > 8'000);
    CHECK(taken < 16'000);
}
