// Paths and names stay right when what they name is copied, moved, renamed or deleted.

#include "document/desk.hpp"

#include <troupe/behaviours/health.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

const std::string hall = R"({
  "prefabs": {
    "key": { "wires": [{ "on": "Heal", "to": "../lamp", "send": "Count" }] }
  },
  "actors": [
    { "name": "panel", "children": [
      { "name": "entry", "behaviours": ["Counter"] },
      { "name": "digit", "wires": [{ "on": "Heal", "to": "../entry", "send": "Count" },
                                   { "on": "Heal", "to": "/panel/entry", "send": "Count" }] }] },
    { "name": "button", "wires": [{ "on": "Heal", "to": "/lamp", "send": "Count" }] },
    { "name": "lamp", "behaviours": ["Counter"] },
    { "name": "sign", "behaviours": ["Label", { "type": "Follow", "target": "../lamp" }],
      "bindings": [{ "property": "Label.text", "from": "/lamp:Counter.value", "format": "{}" }] },
    { "name": "spare", "prefab": "key" }
  ]
})";

/// What each counter reads after one actor has been healed.
std::vector<int> counts_after(Desk& desk, const std::string& healed,
                              const std::vector<std::string>& counters) {
    World& world = desk.world();
    REQUIRE(world.find(healed));
    world.find(healed).send(Heal{1});
    world.step();
    std::vector<int> counts(counters.size());
    std::ranges::transform(counters, counts.begin(), [&](const std::string& path) {
        return world.find(path).value("Counter.value").as<int>();
    });
    return counts;
}

TEST_CASE("each instance of a prefab that was made of a panel drives its own parts") {
    Desk desk{hall};
    desk.document.actors().make_prefab({"/panel"}, "pad");
    const std::string copy = desk.document.actors().place("", "pad");
    CHECK(counts_after(desk, copy + "/digit", {"/panel/entry", copy + "/entry"}) ==
          std::vector{0, 2});
}

TEST_CASE("a path that climbs out of a new prefab still leads to each instance's neighbour") {
    Desk desk{replaced(hall, "/panel/entry", "../entry")};
    desk.document.actors().make_prefab({"/panel/digit"}, "digit");
    const std::string copy = desk.document.actors().duplicate({"/panel"}).at(0);
    CHECK(counts_after(desk, copy + "/digit", {"/panel/entry", copy + "/entry"}) ==
          std::vector{0, 2});
}

TEST_CASE("actors that are duplicated together are joined to each other's copies") {
    Desk desk{hall};
    desk.document.actors().duplicate({"/button", "/lamp", "/sign"});
    CHECK(counts_after(desk, "/button-2", {"/lamp", "/lamp-2"}) == std::vector{0, 1});
    CHECK(desk.loaded->find("/sign-2").value("Label.text") == Value{"1"});
    CHECK(desk.loaded->find("/sign-2").value("Follow.target").as<Actor>().path() == "/lamp-2");
    CHECK(counts_after(desk, "/button", {"/lamp", "/lamp-2"}) == std::vector{1, 0});

    const std::string alone = desk.document.actors().duplicate({"/button"}).at(0);
    CHECK(counts_after(desk, alone, {"/lamp", "/lamp-2"}) == std::vector{1, 0});
}

TEST_CASE("a prefab's path to an instance's neighbour follows that neighbour's name") {
    Desk desk{hall};
    desk.document.actors().rename("/lamp", "bulb");
    CHECK(counts_after(desk, "/spare", {"/bulb"}) == std::vector{1});
}

TEST_CASE("what deleting an actor would take from others is listed, in prefabs too") {
    const Desk desk{hall};
    CHECK(desk.document.actors().references_into({"/panel"}).empty());
    std::vector<std::string> ties = desk.document.actors().references_into({"/lamp"});
    std::ranges::sort(ties);
    CHECK(ties == std::vector<std::string>{
                      "the binding of Label.text in /sign", R"(the value "../lamp" in /sign)",
                      "the wire on Heal in /button", "the wire on Heal in the prefab key"});
}

const std::string gates = R"({
  "subsystems": { "input": { "actions": { "push": ["e"], "pull": ["q"] } } },
  "actors": [
    { "name": "gate",
      "behaviours": [{ "type": "StateMachine", "states": ["shut", "ajar"], "state": "ajar",
        "transitions": [{ "from": "ajar", "on": "Action", "when": { "name": "push" }, "to": "shut" },
                        { "from": "shut", "after": 1, "to": "ajar" }] }],
      "wires": [{ "on": "StateEntered", "when": { "state": "ajar" }, "send": "Count" },
                { "on": "StateLeft", "to": "/guard" }] },
    { "name": "guard", "wires": [
      { "on": "StateLeft", "when": { "state": "ajar" }, "send": "Count" },
      { "on": "Action", "when": { "name": "push" }, "to": "/gate", "send": "Set",
        "with": { "property": "StateMachine.state", "value": "ajar" } }] },
    { "name": "other", "behaviours": [{ "type": "StateMachine", "states": ["OTHER"] }],
      "wires": [{ "on": "StateEntered", "when": { "state": "OTHER" }, "send": "Count" }] }
  ]
})";

TEST_CASE("a state that is renamed is renamed in its uses, and another machine's is not") {
    Desk desk{replaced(gates, "OTHER", "ajar")};
    desk.document.contents().set("/gate", "StateMachine.states", Value::List{"shut", "open"});
    CHECK(desk.text() == replaced(replaced(gates, "ajar", "open"), "OTHER", "ajar"));
    CHECK_THROWS_WITH(
        desk.document.contents().set("/gate", "StateMachine.states", Value::List{"shut", "shut"}),
        doctest::Contains("among the states already"));
    desk.document.undo();
    CHECK(desk.text() == replaced(gates, "OTHER", "ajar"));
}

TEST_CASE("an action that is renamed is renamed in its uses") {
    Desk desk{gates};
    desk.document.contents().set(
        "@input", "actions", Value::Map{{"shove", Value::List{"e"}}, {"pull", Value::List{"q"}}});
    CHECK(desk.text() == replaced(gates, "push", "shove"));
}

}  // namespace
}  // namespace troupe::test
