#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/weapon.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

struct Sign : Behaviour {
    std::string text;

    static void describe(BehaviourType<Sign>& type) {
        type.name("Sign").property("text", &Sign::text);
    }
};

std::string binding_faults(const std::string& binding) {
    return faults_in(R"({"actors": [{"name": "a", "behaviours": ["Health", "Weapon", "Radar"],
"bindings": [)" + binding +
                     "]}]}");
}

}  // namespace

TEST_CASE("a binding copies after loading and after each step, and formats") {
    Play play{R"({"actors": [
        {"name": "hud", "behaviours": ["Sign"], "bindings": [
          {"property": "Sign.text", "from": "/player:Health.current", "format": "Health {}"}]},
        {"name": "exact", "behaviours": ["Sign"], "bindings": [
          {"property": "Sign.text", "from": "../player:Weapon.shots", "format": "{{{:.1f}}}"}]},
        {"name": "player", "behaviours": ["Health", "Weapon"]}]})",
              stock_registry().add<Sign>()};
    std::string& text = play.at("/hud").get<Sign>()->text;
    CHECK(text == "Health 100");
    play.at("/player").send(Damage{12.5F});
    play.at("/player").send(Fire{});
    play.steps(1);
    CHECK(text == "Health 87.5");
    CHECK(play.at("/exact").get<Sign>()->text == "{1.0}");

    text = "scribbled over";
    play.steps(1);
    CHECK(text == "Health 87.5");
    play.at("/player").destroy();
    play.steps(1);
    CHECK(text == "Health 87.5");
    CHECK(play.log.empty());
}

TEST_CASE("a binding adds the owner of a well-known property, and can read a subsystem") {
    Play play{R"({"actors": [{"name": "lead", "position": [1, 2, 3]},
        {"name": "shadow", "bindings": [{"property": "position", "from": "/lead:position"},
                                        {"property": "visible", "from": "@world:paused"}]}]})"};
    CHECK(play.position("/shadow") == glm::vec3{1, 2, 3});
    CHECK(play.at("/shadow").value("visible") == Value{false});
    play.world.pause();
    play.steps(1);
    CHECK(play.at("/shadow").value("visible") == Value{true});
}

TEST_CASE("a prefab's bindings add to its instance's, and point into each spawned instance") {
    Play play{R"({"prefabs": {"p": {"behaviours": ["Health"], "children": [{"name": "bar",
          "behaviours": ["Counter"],
          "bindings": [{"property": "Counter.value", "from": "..:Health.current"}]}]}},
        "actors": [{"name": "a", "prefab": "p", "behaviours": [{"type": "Health", "max": 7}],
          "overrides": {"bar": {"bindings": [{"property": "Counter.goal", "from": "..:Health.max"}]}}}]})"};
    CHECK(play.at("/a/bar").value("Counter.value") == Value{7});
    CHECK(play.at("/a/bar").value("Counter.goal") == Value{7});
    play.at("/a").send(play.world.message("Spawn", Value::Map{{"prefab", "p"}}));
    play.steps(1);
    CHECK(play.at("/a").children().back().find("bar").value("Counter.value") == Value{100});
}

TEST_CASE("a value that a binding cannot write is logged once, until it fits again") {
    Play play{R"({"actors": [{"name": "a", "behaviours": ["Counter", "Health"],
        "bindings": [{"property": "Health.max", "from": ".:Counter.value"}]}]})"};
    play.at("/a").set("Counter.value", -1);
    play.steps(5);
    CHECK(play.world.statistics().errors == 1);
    CHECK_SAYS(play.log, "/a: the binding of max is refused");
    play.at("/a").set("Counter.value", 3);
    play.steps(1);
    CHECK(play.at("/a").get<Health>()->max == 3);
}

TEST_CASE("each mistake in a binding is a located fault") {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"property": "Health.max"})", R"(2:14: error: a binding needs "property" and "from")"},
        {R"({"property": "Health.max", "from": "/a"})",
         "2:49: error: this must be a path, a colon"},
        {R"({"property": "Health.max", "from": "/b:Health.max"})",
         "2:49: error: there is no actor"},
        {R"({"property": "Health.mx", "from": ".:Health.max"})", "did you mean \"max\""},
        {R"({"property": "Weapon.shots", "from": ".:Health.max"})", "can read but not write"},
        {R"({"property": "Health.max", "from": ".:Counter.value"})", "/a has no Counter"},
        {R"({"property": "Radar.tag", "from": ".:Health.max"})", "add \"format\""},
        {R"({"property": "Health.max", "from": ".:Health.max", "format": "{}"})", "makes text"},
        {R"({"property": "Radar.tag", "from": ".:Health.max", "format": "{} {}"})", "does not fit"},
        {R"({"property": "Radar.tag", "from": ".:Health.max", "format": "{:99999999}"})", "digits"},
        {R"({"property": "Radar.tag", "from": ".:Health.max", "format": "{0:{0}}"})",
         "must be written as a number"},
    };
    for (const auto& [binding, fault] : cases) {
        CHECK_SAYS(binding_faults(binding), fault);
    }
}
