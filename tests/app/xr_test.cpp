// The choice of a back end, on a machine with no OpenXR runtime.

#include "terminal.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

struct WithRig : Terminal {
    WithRig() {
        write("rig.json", R"({"troupe": 1, "actors": [{"name": "rig", "behaviours": ["XrRig"],
            "children": [{"name": "hand", "behaviours": [{"type": "XrController"}]}]}]})");
        write("box.json",
              R"({"troupe": 1, "actors": [{"name": "box", "behaviours": ["Visual"]}]})");
        write("move.jsonl", R"({"step": 2, "to": "@xr", "send": "SimulateHand", )"
                            R"("with": {"hand": "right", "position": [1, 2, 3]}})"
                            "\n");
    }

    Outcome run(const std::string& arguments) {
        return shell("XR_RUNTIME_JSON=absent.json troupe run --headless " + arguments);
    }

    Outcome silently(const std::string& arguments) {
        Outcome outcome = run(arguments);
        CHECK(outcome.status == 0);
        CHECK(outcome.err == "");
        return outcome;
    }

    static void check_falls_back(const Outcome& outcome) {
        CHECK(outcome.status == 0);
        CHECK(outcome.complains("using the XR simulator, since "));
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
    }

    static bool moved(const Outcome& outcome) {
        return outcome.dump()["actors"][1]["world"][14] == 3;
    }
};

TEST_CASE_FIXTURE(WithRig, "--xr takes four words, and names them for any other") {
    const Outcome outcome = run("rig.json --steps 1 --xr vive");
    CHECK(outcome.status == 2);
    CHECK(outcome.complains(R"("vive" is not one of off, sim, openxr and auto)"));
}

TEST_CASE_FIXTURE(WithRig, "--xr sim runs the simulator without a word, and --xr off does not") {
    CHECK(moved(silently("rig.json --xr sim --input move.jsonl --dump -")));
    CHECK_FALSE(moved(silently("rig.json --xr off --input move.jsonl --dump -")));
}

TEST_CASE_FIXTURE(WithRig,
                  "a headless run with an input file looks for no runtime unless told to") {
    CHECK(moved(silently("rig.json --input move.jsonl --dump -")));
    const Outcome told = run("rig.json --xr auto --input move.jsonl --dump -");
    check_falls_back(told);
    CHECK(moved(told));
}

TEST_CASE_FIXTURE(WithRig, "with no runtime a rig gets the simulator, and one line says so") {
    const Outcome outcome = run("rig.json --steps 3 --dump -");
    check_falls_back(outcome);
    CHECK(outcome.dump()["hash"] ==
          silently("rig.json --xr sim --steps 3 --dump -").dump()["hash"]);
}

TEST_CASE_FIXTURE(WithRig, "a rig that comes with a later scene gets its back end then") {
    write("load.jsonl",
          R"({"step": 2, "to": "@world", "send": "LoadScene", "with": {"file": "rig.json"}})");
    silently("box.json --xr auto --input load.jsonl --steps 1");
    check_falls_back(run("box.json --xr auto --input load.jsonl --steps 5"));
}

TEST_CASE_FIXTURE(WithRig, "--xr openxr with no runtime fails, and leaves an older recording") {
    write("old.jsonl", "kept");
    const Outcome outcome = run("rig.json --steps 1 --xr openxr --record old.jsonl --force");
    CHECK(outcome.status == 1);
    CHECK(outcome.complains(HAS_OPENXR ? "XR_RUNTIME_JSON" : "openxr.so"));
    CHECK(outcome.complains("--xr sim"));
    CHECK(quietly("cat old.jsonl").out == "kept");
}

TEST_CASE_FIXTURE(WithRig, "a scene without XR is recorded and saved alike under each choice") {
    const std::string outputs = "box.json --steps 3 --record r.jsonl --save s.json";
    silently(outputs);
    const std::string plain = quietly("cat r.jsonl s.json").out;
    // The first line lists the fields of all types.
    CHECK(plain.find("xr", plain.find('\n')) == std::string::npos);
    for (const char* choice : {"off", "sim", "auto"}) {
        silently(outputs + " --xr " + choice);
        CHECK(quietly("cat r.jsonl s.json").out == plain);
    }
}

TEST_CASE_FIXTURE(WithRig, "a replay opens no runtime, and has the back end that was recorded") {
    const auto recorded =
        silently("rig.json --xr off --input move.jsonl --record r.jsonl --dump -");
    const Outcome replayed = run("rig.json --xr openxr --input r.jsonl --dump -");
    CHECK(replayed.status == 0);
    CHECK(replayed.complains("no runtime is opened"));
    CHECK(replayed.dump()["hash"] == recorded.dump()["hash"]);
    CHECK_FALSE(moved(replayed));
}

TEST_CASE_FIXTURE(WithRig, "a save that was made with another back end goes on with this run's") {
    silently("rig.json --xr off --steps 1 --save off.json");
    write("later.jsonl", R"({"step": 3, "to": "@xr", "send": "SimulateHand", )"
                         R"("with": {"hand": "right", "position": [1, 2, 3]}})");
    CHECK(moved(silently("off.json --xr sim --input later.jsonl --dump -")));
}

}  // namespace
}  // namespace troupe::test
