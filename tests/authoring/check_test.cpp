#include "support/play.hpp"

#include "scene/explanation.hpp"

#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/scene.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

struct Sidearm : Behaviour {
    static void describe(BehaviourType<Sidearm>& type) {
        type.name("Sidearm").needs<Weapon>([](Weapon& weapon) { weapon.damage = 5; });
    }
};

}  // namespace

TEST_CASE("check warns of a wire whose target takes no such message") {
    CHECK(faults_in(R"({"actors": [{"name": "a", "behaviours": ["Weapon"],
"wires": [{"on": "Fired", "to": "/b", "send": "Damage"}]}, {"name": "b"}]})") ==
          "2:33: warning: nothing on \"/b\" handles Damage; it is taken by Health\n");
}

TEST_CASE("check warns of a wire that sets a behaviour which its target lacks") {
    CHECK(faults_in(R"({"actors": [{"name": "a", "behaviours": ["Health"], "wires": [
{"on": "Died", "send": "Set", "with": {"property": "Weapon.damage", "value": 1}},
{"on": "Died", "send": "Set", "with": {"property": "Health.max", "value": 1}},
{"on": "Died", "send": "Set", "with": {"property": "visible", "value": false}}]}]})") ==
          "2:1: warning: \".\" has no Weapon, so \"damage\" cannot be set\n");
}

TEST_CASE("a handler, a wire, a state machine and a built-in message each take a wire's message") {
    CHECK(faults_in(R"({"actors": [{"name": "a", "wires": [
        {"on": "Died", "to": "/health", "send": "Damage"}, {"on": "Died", "to": "/relay"},
        {"on": "Died", "to": "/machine"}, {"on": "Died", "send": "Destroy"}]},
        {"name": "health", "behaviours": ["Health"]},
        {"name": "relay", "wires": [{"on": "Died", "to": "@world", "send": "Quit"}]},
        {"name": "machine", "behaviours": ["StateMachine"]}]})")
              .empty());
}

TEST_CASE("check looks into a prefab that only a spawn would use") {
    const std::string faults = faults_in(R"({"prefabs": {"p": {"children": [{"name": "c", "wires": [
{"on": "Died", "to": "../missing"},
{"on": "Died", "to": "/plyer"},
{"on": "Died", "to": "../../beside"}]}]}}, "actors": [{"name": "player"}]})");
    CHECK_SAYS(faults, R"(2:22: error: there is no actor at "../missing")");
    CHECK_SAYS(faults, R"(3:22: warning: this prefab cannot be spawned until there is an actor at )"
                       R"("/plyer"; did you mean "player"?)");
    CHECK(faults.find("beside") == std::string::npos);
}

TEST_CASE("a prefab file on its own may name actors that only its scene has") {
    CHECK(faults_in(R"({"behaviours": [{"type": "Follow", "target": "/player"}]})").empty());
}

TEST_CASE("check warns of each misspelt action and state, and of no other") {
    CHECK(faults_in(R"({"subsystems": {"input": {"actions": {"fire": ["space"]}}}, "actors": [
{"behaviours": [{"type": "StateMachine", "states": ["playing", "won"],
"transitions": [{"on": "Action", "when": {"name": "fir"}, "to": "won"}]}], "wires": [
{"on": "Action", "when": {"name": "fire"}, "send": "Destroy"},
{"on": "Action", "when": {"name": "fier"}, "send": "Destroy"},
{"on": "StateLeft", "when": {"state": "playing"}, "send": "Destroy"},
{"on": "StateEntered", "when": {"state": "wno"}, "send": "Destroy"},
{"on": "Died", "send": "Set", "with": {"property": "StateMachine.state", "value": "wn"}}]}]})") ==
          R"(3:16: warning: no Action here has the name "fir"; did you mean "fire"?
5:35: warning: no Action here has the name "fier"; did you mean "fire"?
7:42: warning: no StateEntered here has the state "wno"; did you mean "won"?
8:83: warning: this Set would be refused: "wn" is not among "states", which has [playing, won]
)");
}

TEST_CASE("check reports what a behaviour would fail at as it starts or first updates") {
    for (const auto& [behaviour, words] :
         std::initializer_list<std::pair<std::string, std::string>>{
             {R"("Teleport")", "XrRig"},
             {R"("SnapTurn")", "XrRig"},
             {R"({"type": "Tween", "property": "position"})", R"(needs "property" and "to")"},
             {R"({"type": "Spawner", "seconds": 1})", R"(needs a "prefab")"},
             {R"({"type": "Camera", "near_plane": 9, "far_plane": 1})",
              "far_plane must be more"}}) {
        const std::string faults =
            faults_in(R"({"actors": [{"behaviours": [)" + behaviour + "]}]}");
        CHECK_SAYS(faults, ": error: ");
        CHECK_SAYS(faults, words);
    }
    CHECK(faults_in(R"({"actors": [{"behaviours": ["XrRig"],
        "children": [{"behaviours": ["Teleport"]}]}]})") == "");
    CHECK(faults_in(R"({"behaviours": ["Teleport"]})") == "");
}

TEST_CASE("check follows LoadScene, round a circle too") {
    ScratchFolder folder;
    const auto leading_to = [](const std::string& file, const std::string& more) {
        return R"({"actors": [{"wires": [{"on": "Died", "to": "@world", "send": "LoadScene",
            "with": {"file": ")" +
               file + R"("}}]})" + more + "]}";
    };
    const auto first = folder.write("one.json", leading_to("levels/two.json", ""));
    folder.write("levels/two.json", leading_to("../one.json", R"(, {"behaviours": ["Spinn"]})"));
    const std::vector<Fault> faults = check_scene(stock_registry(), first.string());
    REQUIRE(faults.size() == 1);
    CHECK_SAYS(faults[0].text(), "levels/two.json:2:");
}

TEST_CASE("explain says why each behaviour is there, who set each value and what hides it") {
    ScratchFolder folder;
    folder.write("rifle.json", R"({"behaviours": ["Sidearm",
        {"type": "CoolDown", "seconds": 0.5},
        {"type": "Magazine", "capacity": 3}]})");
    const auto scene = folder.write("scene.json", R"({"actors": [
        {"name": "player", "visible": false, "children": [
          {"name": "gun", "prefab": "rifle.json", "position": [0, 1, 0],
           "behaviours": [{"type": "CoolDown", "seconds": 0.2}],
           "wires": [{"on": "Fire", "to": "..", "send": "Destroy"}]}]}]})");
    const Registry registry = stock_registry().add<Sidearm>();
    std::string text = scene::explain(registry, scene.string(), "/player/gun");
    const std::string prefix = folder.path().string() + "/";
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
        text.erase(at, prefix.size());
    }
    for (const char* line : {
             "Hierarchy (it owns a property that the actor sets)",
             "position = [0, 1, 0]  (scene.json:3)",
             "scale = [1, 1, 1]  (the default)",
             "Weapon (needed by Sidearm; needed by CoolDown; needed by Magazine)",
             "damage = 5  (set up by Sidearm)",
             "seconds = 0.2  (scene.json:4)",
             "capacity = 3  (rifle.json:3)",
             "visible = false: hidden by /player  (scene.json:2)",
             ("  Fire\n    1. Magazine wraps it\n    2. CoolDown wraps it\n"
              "    3. Weapon handles it\n"),
             "4. a wire sends Destroy to /player  (scene.json:5)",
         }) {
        CHECK_SAYS(text, line);
    }
    CHECK_THROWS_WITH_AS(scene::explain(registry, scene.string(), "/player/gnu"),
                         doctest::Contains("did you mean \"gun\""), Error);
}
