#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

/// Prefabs p0 to p`levels`. Each but the last has `body`, where @ stands for the next.
std::string ladder(int levels, const std::string& body, bool innermost_first = false) {
    std::string prefabs = "\"p" + std::to_string(levels) + "\": {},";
    for (int level = levels; level-- > 0;) {
        std::string entry = "\"p" + std::to_string(level) + "\": " + body + ",";
        for (auto at = entry.find('@'); at != std::string::npos; at = entry.find('@')) {
            entry.replace(at, 1, R"({"prefab": "p)" + std::to_string(level + 1) + "\"}");
        }
        prefabs.insert(innermost_first ? prefabs.size() : 0, entry);
    }
    return R"({"prefabs": {)" + prefabs + R"(}, "actors": [{"prefab": "p0"}]})";
}

TEST_CASE_FIXTURE(Stage, "a small file that would make too many actors is refused unbuilt") {
    CHECK(refusal(ladder(60, R"({"children": [@, @, @]})")).c_str() ==
          Contains("limit of 4000000 actors"));
}

TEST_CASE("the limit on actors is exact, for written ones and for instances") {
    Stage stage{{.actors_per_file = 7}};
    CHECK(stage.refusal(actors(repeat("{},", 8))).c_str() == Contains("limit of 7 actors"));
    CHECK(stage.refusal(actors(repeat("{},", 7))).empty());
    CHECK(stage.refusal(ladder(2, R"({"children": [@, @]})")).empty());
    CHECK(stage.refusal(ladder(2, R"({"children": [@, @, {}]})")).c_str() ==
          Contains("limit of 7"));
}

TEST_CASE_FIXTURE(Stage, "prefabs nest 64 deep, in whichever order they are written") {
    for (const bool innermost_first : {false, true}) {
        CHECK(refusal(ladder(63, "@", innermost_first)).empty());
        CHECK(refusal(ladder(64, "@", innermost_first)).c_str() ==
              Contains("prefab nesting limit of 64"));
    }
}

TEST_CASE_FIXTURE(Stage, "a tree may be 4,096 deep and no deeper") {
    const auto chain = [](std::size_t length) {
        return repeat(R"({"children": [)", length) + "@" + repeat("]}", length);
    };
    CHECK(refusal(ladder(16, chain(256))).c_str() == Contains("tree depth limit of 4096"));
    CHECK(refusal(ladder(15, chain(273))).empty());
    CHECK(world.statistics().actors == 4096);
}

TEST_CASE_FIXTURE(Stage, "JSON that nests too deeply is refused where it passes the limit") {
    CHECK(refusal(repeat("[", 100'000)) == "1:1025 this is past the JSON nesting limit of 1024");
}

TEST_CASE("a file over the size limit is refused") {
    Stage stage{{.file_bytes = 10}};
    CHECK(stage.refusal("{}" + repeat(" ", 9)).c_str() == Contains("file size limit of 10 bytes"));
    CHECK(stage.refusal("{}" + repeat(" ", 8)).empty());
}

}  // namespace
}  // namespace troupe::test
