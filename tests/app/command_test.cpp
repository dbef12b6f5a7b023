#include "terminal.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace troupe::test {
namespace {

struct WithScene : Terminal {
    WithScene() {
        write("box.json", R"({"troupe": 1, "actors": [
            {"name": "box", "position": [10, 0, 0], "behaviours": ["Visual"]}]})");
        write("hide.jsonl", R"({"step": 3, "to": "/box", "send": "Set", )"
                            R"("with": {"property": "visible", "value": false}})"
                            "\n");
    }
};

TEST_CASE_FIXTURE(WithScene, "a headless run makes its steps and dumps to standard output") {
    const auto dump = quietly("troupe run box.json --headless --steps 010 --dump -").dump();
    CHECK(dump["step"] == 10);
    CHECK(dump["actors"][0]["drawn"] == true);
    CHECK(dump["visuals"] == R"({"count": 1, "triangles": 12, "min": [9.5, -0.5, -0.5],
                                 "max": [10.5, 0.5, 0.5]})"_json);
}

TEST_CASE_FIXTURE(WithScene, "the verb run may be left out") {
    CHECK(quietly("troupe box.json --headless --steps 0 --dump -").dump()["step"] == 0);
}

TEST_CASE_FIXTURE(WithScene, "without --steps, a headless run ends with its input file") {
    const auto dump = quietly("troupe run box.json --headless --input hide.jsonl --dump -").dump();
    CHECK(dump["step"] == 3);
    CHECK(dump["visuals"]["count"] == 0);
}

TEST_CASE_FIXTURE(WithScene, "the seed decides the hash") {
    const auto hash = [this](const std::string& seed) {
        return quietly("troupe run box.json --headless --steps 1 --dump - --seed " + seed)
            .dump()["hash"];
    };
    CHECK(hash("1") == hash("1"));
    CHECK(hash("1") != hash("18446744073709551615"));
}

TEST_CASE_FIXTURE(WithScene, "wrong usage exits with 2 and says what is wrong") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "verb"},
        {"walk", "verb"},
        {"walk box.json", "verb"},
        {"run", "FILE"},
        {"check", "FILE"},
        {"run box.json --fast", "--fast"},
        {"run box.json --steps -1", "whole number"},
        {"run box.json --steps 1.5", "whole number"},
        {"run box.json --seed 18446744073709551616", "whole number"},
        {"run box.json --size 640", "1280x720"},
        {"run box.json --size 0x10", "1280x720"},
        {"run box.json --size 99999x10", "16384"},
        {"run box.json --dump ''", "--dump"},
    };
    for (const auto& usage : cases) {
        const Outcome outcome = shell("troupe " + usage.first);
        INFO(usage.first, "\n", outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.complains(usage.second));
        CHECK(outcome.out.empty());
    }
}

TEST_CASE_FIXTURE(WithScene, "an output that names an input, under any name, is refused") {
    const std::string scene = read("box.json");
    quietly("ln box.json hard.json && ln -s box.json soft.json");
    for (const std::string outputs :
         {"--dump ./box.json", "--dump hard.json", "--screenshot soft.json",
          "--input hide.jsonl --dump hide.jsonl", "--dump new --screenshot ./new",
          "--dump - --screenshot -"}) {
        const Outcome outcome = shell("troupe run box.json --headless --steps 0 " + outputs);
        CAPTURE(outputs);
        CHECK(outcome.status == 2);
        CHECK(outcome.complains("would overwrite"));
    }
    CHECK(read("box.json") == scene);
}

TEST_CASE_FIXTURE(WithScene, "a file that cannot be read or written exits with 1, and is named") {
    for (const std::string arguments :
         {"nowhere.json", "box.json --input nowhere.jsonl", "box.json --dump nowhere/d.json",
          "box.json --modules nowhere"}) {
        const Outcome outcome = shell("troupe run --headless --steps 0 " + arguments);
        CAPTURE(arguments);
        CHECK(outcome.status == 1);
        CHECK(outcome.complains("nowhere"));
    }
    const Outcome full = shell("troupe run box.json --headless --steps 0 --dump /dev/full");
    CHECK(full.status == 1);
    CHECK(full.complains("cannot write /dev/full"));
}

TEST_CASE_FIXTURE(WithScene, "a run that logs an error goes on, dumps, and exits with 1") {
    write("blind.json", R"({"troupe": 1, "actors": [
        {"behaviours": [{"type": "Camera", "near_plane": 5, "far_plane": 1}]}]})");
    const Outcome outcome = shell("troupe run blind.json --headless --steps 4 --dump -");
    CHECK(outcome.status == 1);
    CHECK(outcome.complains("far_plane"));
    CHECK(outcome.dump()["step"] == 4);
}

TEST_CASE_FIXTURE(WithScene, "check locates the faults of every file, and passes a sound one") {
    CHECK(quietly("troupe check box.json").out.empty());
    write("a.json", "{\"troupe\": 1,\n \"actors\": [{\"behaviours\": [\"Visaul\"]}]}");
    write("b.json",
          "{\"troupe\": 1,\n\n \"subsystems\": {\"input\": {\"actions\": {\"go\": [\"any\"]}}}}");
    const Outcome outcome = shell("troupe check a.json box.json b.json");
    CHECK(outcome.status == 1);
    CHECK(outcome.complains("a.json:2:"));
    CHECK(outcome.complains("b.json:3:"));
}

TEST_CASE_FIXTURE(WithScene, "with no display, a run points to --headless") {
    const Outcome outcome = shell("unset DISPLAY WAYLAND_DISPLAY; troupe run box.json --steps 1");
    CHECK(outcome.status == 1);
    CHECK(outcome.complains("--headless"));
}

TEST_CASE_FIXTURE(WithScene, "a headless run without a screenshot loads no graphics driver") {
    const Outcome outcome = shell("LD_DEBUG=files troupe run box.json --headless --steps 1");
    REQUIRE(outcome.complains("libtroupe-core"));
    CHECK_FALSE(outcome.complains("_mesa"));
    CHECK_FALSE(outcome.complains("_dri"));
}

TEST_CASE_FIXTURE(Terminal, "the help names every option") {
    const std::string help = quietly("troupe run --help").out;
    for (const char* option : {"--headless", "--steps", "--seed", "--input", "--dump",
                               "--screenshot", "--size", "--modules"}) {
        CHECK(help.find(option) != std::string::npos);
    }
}

TEST_CASE_FIXTURE(Terminal, "in the showcase, each press of Space toggles the hidden group") {
    write("keys.jsonl",
          R"({"step": 2, "to": "@input", "send": "InputButton", "with": {"button": "space"}}
{"step": 3, "to": "@input", "send": "InputButton", "with": {"button": "space", "pressed": false}}
{"step": 4, "to": "@input", "send": "InputButton", "with": {"button": "space"}}
)");
    const auto drawn_in_group = [this](const std::string& steps) {
        const auto dump =
            quietly("troupe run '" SHOWCASE "' --headless --input keys.jsonl --dump - --steps " +
                    steps)
                .dump();
        return std::ranges::count_if(dump["actors"], [](const nlohmann::json& actor) {
            return actor["path"].get<std::string>().starts_with("/survey/") && actor["drawn"];
        });
    };
    CHECK(drawn_in_group("1") == 1);
    CHECK(drawn_in_group("3") == 5);
    CHECK(drawn_in_group("4") == 1);
}

}  // namespace
}  // namespace troupe::test
