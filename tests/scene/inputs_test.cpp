#include <troupe/scene/inputs.hpp>

#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

struct Listening : Stage {
    Listening() {
        load(R"({"prefabs": {"p": {"name": "late", "behaviours": ["Ear"]}},
                 "actors": [{"name": "a", "behaviours": ["Ear"]}]})");
        diary().clear();
    }

    std::uint64_t play(std::string_view lines) {
        return play_inputs(world, write("in.jsonl", lines));
    }
};

TEST_CASE_FIXTURE(Listening, "each input arrives in its step, in the order of the lines") {
    CHECK(play(R"({"step": 2, "to": "/a", "send": "Hit", "with": {"amount": 2, "by": "/a"}}

{"step": 1, "to": "/a", "send": "Hit"}  // out of order
{"step": 2, "to": "/a", "send": "Note", "with": {"text": "hi"}})") == 2);
    world.step();
    CHECK(diary() == Strings{"/a hit 1"});
    world.step();
    CHECK(diary() == Strings{"/a hit 1", "/a hit 2/a", "/a hi 0"});
}

TEST_CASE_FIXTURE(Listening, "an input file may have comments of several lines") {
    CHECK(play(R"(// A hit.
/* {"step": 9,
    "to": "/a", "send": "Hit"} */
{"step": 1, "to": "/a", "send": "Hit",} /* and
no more */
// The end.)") == 1);
    world.step();
    CHECK(diary() == Strings{"/a hit 1"});
}

TEST_CASE_FIXTURE(Listening, "an input's path is followed when it is delivered") {
    play(R"({"step": 1, "to": "/a", "send": "Spawn", "with": {"prefab": "p"}}
{"step": 2, "to": "/a/late", "send": "Hit"}
{"step": 2, "to": "/nobody", "send": "Hit"})");
    world.step();
    world.step();
    CHECK(diary() == Strings{"/a/late starts", "/a/late hit 1"});
    CHECK(world.statistics().errors == 1);
    CHECK(log.at(0).c_str() == Contains(R"(in.jsonl:3:19: error: there is no actor at "/nobody")"));
}

TEST_CASE_FIXTURE(Listening, "every faulty line is reported, and none of the file is played") {
    std::vector<std::uint32_t> lines;
    try {
        play(R"({"step": 1, "to": "/a", "send": "Hit"}
{"step": 0, "to": "/a", "send": "Hit"}
{"step": 1, "to": "/a", "send": "Hot"}
{"step": 1, "to": "/a", "send": "Hit", "with": {"amount": "x"}}
{"step": 1, "to": "/a", "se
{"step": 1, "send": "Hit"})");
    } catch (const SceneError& error) {
        std::ranges::transform(error.faults(), std::back_inserter(lines), &Fault::line);
    }
    CHECK(lines == std::vector<std::uint32_t>{2, 3, 4, 5, 6});
    world.step();
    CHECK(diary().empty());
}

TEST_CASE_FIXTURE(Listening, "an input that sets a property must give the value") {
    CHECK_THROWS_WITH_AS(
        play(R"({"step": 1, "to": "/a", "send": "Set", "with": {"property": "color"}})"),
        doctest::Contains("a Set needs"), SceneError);
}

TEST_CASE_FIXTURE(Listening, "inputs for steps that are past are skipped with a warning") {
    world.step();
    play(R"({"step": 1, "to": "/a", "send": "Note"}
{"step": 2, "to": "/a", "send": "Hit"})");
    world.step();
    CHECK(diary() == Strings{"/a hit 1"});
    CHECK(world.statistics().warnings == 1);
}

TEST_CASE_FIXTURE(Listening, "inputs in a list, or spread over lines, are refused as such") {
    CHECK_THROWS_WITH_AS(play(R"([{"step": 1}])"), Contains("JSON Lines"), SceneError);
    CHECK_THROWS_WITH_AS(play("{\r\n\"step\": 1\r\n}"), Contains("JSON Lines"), SceneError);
}

TEST_CASE_FIXTURE(Listening, "an empty input file plays nothing") {
    CHECK(play("") == 0);
}

}  // namespace
}  // namespace troupe::test
