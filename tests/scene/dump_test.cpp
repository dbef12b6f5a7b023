#include "stage.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace troupe::test {
namespace {

using doctest::Contains;

TEST_CASE_FIXTURE(Stage, "a dump lists actors parents first, with fields and what subsystems add") {
    load(actors(R"({"name": "a", "position": [0.1, 2, -3], "tags": ["x"], "children": [
        {"name": "b", "behaviours": [{"type": "Gun", "target": "/c", "enabled": false}]}]},
        {"name": "c"})"));
    world.step();
    const std::string text = dump();
    const std::string_view start = R"({"step": 1, "hash": ")";
    REQUIRE(text.starts_with(start));
    CHECK(std::stoull(text.substr(start.size(), 16), nullptr, 16) == world.hash());
    CHECK(text.substr(start.size() + 16) ==
          "\", \"wind\": 0,\n \"subsystems\": {\n"
          R"(  "diary": {"wind": 0, "owner": null}},)"
          "\n \"actors\": [\n"
          R"(  {"path": "/a", "tags": ["x"], "family": 1, "behaviours": [)"
          R"({"type": "Pose", "position": [0.1, 2, -3]}]},)"
          "\n"
          R"(  {"path": "/a/b", "family": 0, "behaviours": [{"type": "Gun", "enabled": false, )"
          R"("damage": 10, "rounds": 6, "target": "/c", "shots": 0}]},)"
          "\n"
          R"(  {"path": "/c", "family": 0, "behaviours": []})"
          "\n]}\n");
}

TEST_CASE_FIXTURE(Stage, "a dump is JSON whatever the fields hold, and never writes NaN as null") {
    using Float = std::numeric_limits<float>;
    Bag& bag = *world.spawn<Bag>().get<Bag>();
    bag.text = "\"\\\n\xFF é";
    bag.big = 9007199254740993;
    bag.numbers = {Float::quiet_NaN(), -Float::infinity(), 1e-7F};
    CHECK(dump().c_str() == Contains(R"("text": "\"\\\u000a\ufffd é", "big": 9007199254740993, )"
                                     R"("numbers": ["NaN", "-Infinity", 1e-07])"));
}

}  // namespace
}  // namespace troupe::test
