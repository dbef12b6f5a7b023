#include "live/live.hpp"

#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/hierarchy.hpp>

#include <cstdlib>

namespace {

using namespace troupe;

/// A model of one bone. A clip slides the bone that far in a second.
std::string slider(const std::string& root, const std::string& metres) {
    const std::string clip = R"(<library_animations><animation>
        <source id="in"><float_array id="ins" count="2">0 1</float_array><technique_common>
          <accessor source="#ins" count="2"><param type="float"/></accessor>
          </technique_common></source>
        <source id="out"><float_array id="outs" count="2">0 )" +
                             metres + R"(</float_array>
          <technique_common><accessor source="#outs" count="2"><param type="float"/></accessor>
          </technique_common></source>
        <sampler id="keys"><input semantic="INPUT" source="#in"/>
          <input semantic="OUTPUT" source="#out"/></sampler>
        <channel source="#keys" target="bone/t.X"/></animation></library_animations>)";
    return R"(<?xml version="1.0"?><COLLADA version="1.4.1">)" + clip +
           R"(<library_visual_scenes><visual_scene id="s"><node name=")" + root + R"(">
        <node id="bone" name="bone"><translate sid="t">0 0 0</translate></node></node>
        </visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

struct Studio : test::Live {
    Studio() {
        setenv("XDG_CACHE_HOME", (path() / "cache").c_str(), 1);
        write("body.dae", slider("rig", "9"));
        write("slow.dae", slider("Armature", "1"));
        write("fast.dae", slider("Armature", "3"));
        open(R"({"actors": [{"name": "hero", "behaviours": [{"type": "Model", "file": "body.dae"},
            {"type": "Animator", "speed": 0, "parameters": {"pace": 0.5},
             "clips": {"walk": {"file": "slow.dae"}, "run": {"file": "fast.dae"}},
             "blends": {"move": {"x": "pace",
                                 "clips": [{"clip": "walk"}, {"clip": "run", "x": 1}]}},
             "clip": "move", "time": 0.5}],
            "children": [{"name": "top", "behaviours": [
              {"type": "AnimationLayer", "clip": "walk", "time": 0.25,
               "speed": 0, "weight": 0}]}]}]})");
        REQUIRE(log == "");
        steps(1);
        REQUIRE(slid() == doctest::Approx(1));
    }

    [[nodiscard]] float slid(const std::string& root = "rig") const {
        return at("/hero/" + root + "/bone").get<Hierarchy>()->position().x;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Studio, "a file of clips is reloaded, and the blend keeps its place") {
    save("fast.dae", slider("Armature", "7"));
    CHECK(slid() == doctest::Approx(2));
    steps(1);
    CHECK(slid() == doctest::Approx(2));
    CHECK(log == "");
}

TEST_CASE_FIXTURE(Studio, "borrowed clips follow a model that is reloaded with another root") {
    save("body.dae", slider("skeleton", "9"));
    steps(1);
    CHECK(slid("skeleton") == doctest::Approx(1));
    CHECK(log == "");
}

TEST_CASE_FIXTURE(Studio,
                  "a clip can be renamed together with its use in a blend that is playing") {
    std::string text = read("scene.json");
    for (int use = 0; use < 2; ++use) {
        text.replace(text.find(R"("run")"), 5, R"("jog")");
    }
    save("scene.json", text);
    steps(1);
    CHECK(at("/hero").get<Animator>()->clips() ==
          std::vector<std::string>{"clip", "jog", "walk", "move"});
    CHECK(slid() == doctest::Approx(1));
    CHECK(log == "");
}

TEST_CASE_FIXTURE(Studio, "edits to a parameter and to a layer show in the next step") {
    edit(R"("pace": 0.5)", R"("pace": 1)");
    steps(1);
    CHECK(slid() == doctest::Approx(1.5));
    edit(R"("weight": 0)", R"("weight": 1)");
    steps(1);
    CHECK(slid() == doctest::Approx(0.25));
}

TEST_CASE_FIXTURE(Studio, "removing the blend that is playing puts the model at rest") {
    at("/hero").get<Animator>()->set_blends({});
    steps(1);
    CHECK(slid() == 0);
    CHECK(value("/hero", "Animator.clip") == "");
    CHECK(log == "");
}
