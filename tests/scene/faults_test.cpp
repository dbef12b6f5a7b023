#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using doctest::Contains;

/// `marked` has a ‸ where the one fault should be.
void check_fault(std::string marked, const char* message) {
    CAPTURE(marked);
    const std::string_view mark = "‸";
    const std::size_t at = marked.find(mark);
    const std::string before = marked.substr(0, at);
    Stage stage;
    const std::vector<Fault> faults = stage.faults(marked.erase(at, mark.size()));
    REQUIRE(faults.size() == 1);
    CHECK(doctest::String{faults[0].message.c_str()} == Contains(message));
    CHECK(faults[0].line == std::ranges::count(before, '\n') + 1);
    CHECK(faults[0].column == at - (before.rfind('\n') + 1) + 1);
    CHECK(stage.world.statistics().actors == 0);
}

std::string gun(const std::string& fields) {
    return actors(R"({"behaviours": [{"type": "Gun", )" + fields + "}]}");
}

std::string wire(const std::string& keys) {
    return actors(R"({"name": "a", "wires": [)" + keys + "]}");
}

TEST_CASE("text that is not JSON gets a located error that names the cause") {
    using namespace std::string_literals;
    check_fault("‸", "empty");
    check_fault("‸// nothing\n", "empty");
    check_fault("{}\n‸\0 more"s, "NUL");
    check_fault("{‸“actors”: []}", "curly quotes");
    check_fault("{‸'actors': []}", "single quotes");
    check_fault("{\n‸<<<<<<< HEAD\n}", "merge conflict");
    check_fault("{‸/* \"actors\": []}", "never closed");
    check_fault(R"({"troupe": 1 ‸"actors": []})", "expected a comma");
    check_fault(R"({"actors": [‸,]})", "expected a value");
    check_fault(R"({"actors": [{}‸)", "ends too soon");
    check_fault(R"({} ‸{})", "more after the end");
    check_fault(R"({"$schema": ‸"models\crate"})", "backslash");
    check_fault("{\"$schema\": ‸\"caf\xE9\"}", "not UTF-8");
    check_fault(R"({"troupe": ‸NaN})", "NaN");
    check_fault(R"({"troupe": ‸1e999})", "too large");
    check_fault("‸```json\n{}\n```", "code fence");
    check_fault("‸[]", "must be an object");
}

TEST_CASE("a value that does not fit its field is an error at that value") {
    check_fault(gun(R"("rounds": ‸-1)"), "from 0");
    check_fault(gun(R"("rounds": ‸1.5)"), "whole number");
    check_fault(gun(R"("damage": ‸1e39)"), "3.4e38");
    check_fault(gun(R"("damage": ‸"10")"), "must be a number");
    check_fault(gun(R"("target": ‸"../nobody")"), "nobody");
    check_fault(actors(R"({"position": [1,2,‸true]})"), "position[2]");
    check_fault(actors(R"({"position": [1,‸-1e39,3]})"), "3.4e38");
    check_fault(actors(R"({"position": ‸[1,2,3,4]})"), "not a list of 4");
    check_fault(actors(R"({"position": ‸[]})"), "not a list of 0");
    check_fault(actors(R"({"behaviours": [{"type": "Bag", "file": ‸"scene.jsn"}]})"),
                R"(did you mean "scene.json"?)");
    check_fault(R"({"settings": {"steps_per_second": ‸0}})", "steps_per_second");
    check_fault(R"({"troupe": ‸2})", "version");
}

TEST_CASE("an unknown name is an error that suggests the nearest") {
    check_fault(R"({‸"actros": []})", R"(did you mean "actors"?)");
    check_fault(R"({"settings": {‸"sead": 1}})", R"(did you mean "seed"?)");
    check_fault(R"({"subsystems": {‸"dairy": {}}})", R"(did you mean "diary"?)");
    check_fault(actors(R"({‸"positon": [0, 0, 0]})"), R"(did you mean "position"?)");
    check_fault(actors(R"({"behaviours": [‸"Gnu"]})"), R"(did you mean "Gun"?)");
    check_fault(gun(R"(‸"damge": 1)"), R"(did you mean "damage"?)");
    check_fault(R"({"prefabs": {"rifle": {}}, "actors": [{"prefab": ‸"rifel"}]})",
                R"(did you mean "rifle"?)");
}

TEST_CASE("nothing that is said twice, or in the wrong place, is silently ignored") {
    check_fault(gun(R"("damage": 1, ‸"damage": 2)"), "duplicate key");
    check_fault(gun(R"("damage": 1, ‸"power": 2)"), "given twice");
    check_fault(gun(R"(‸"shots": 2)"), "is state");
    check_fault(gun(R"(‸"position": [0, 0, 0])"), "on the actor itself");
    check_fault(actors(R"({"color": "#fff", ‸"colour": "#000"})"), "given twice");
    check_fault(actors(R"({"behaviours": [], ‸"behaviors": []})"), "both spellings");
    check_fault(actors(R"({"behaviours": ["Gun", ‸"Gun"]})"), "listed twice");
    check_fault(actors(R"({"behaviours": [‸{"damage": 1}]})"), R"("type")");
    check_fault(actors(R"({"Gun.damage": ‸1})"), "has no Gun");
    check_fault(actors(R"({"name": "a"}, {"name": ‸"a"})"), "sibling");
    check_fault(actors(R"({"name": ‸"a/b"})"), "name");
    check_fault(actors(R"({"tags": ‸"red"})"), "must be a list");
    check_fault(actors(R"({"children": [{"lane": ‸"far"}]})"), "on the root");
    check_fault(actors(R"({"lane": ‸""})"), "needs a name");
    check_fault(actors(R"({"bindings": ‸{}})"), "bindings");
}

TEST_CASE("a faulty wire is an error at its faulty part") {
    check_fault(wire(R"(‸{"to": "/a", "send": "Hit"})"), R"(needs "on")");
    check_fault(wire(R"(‸{"on": "Hit"})"), "for ever");
    check_fault(wire(R"({"on": "Hit", "to": ‸"/b"})"), R"(did you mean "a"?)");
    check_fault(wire(R"({"on": "Hit", "send": ‸"Ntoe"})"), R"(did you mean "Note"?)");
    check_fault(wire(R"({"on": "Hit", "send": "Note", "when": {‸"size": 1}})"), "Hit has no field");
    check_fault(wire(R"({"on": "Hit", "send": "Note", "with": {"size": {"$from": ‸"kind"}}})"),
                "not the kind of value");
    check_fault(wire(R"({"on": "Hit", "send": "Set", "with": {"property": ‸"Gun.damge"}})"),
                R"(did you mean)");
    check_fault(wire(R"({"on": "Hit", "send": "Set", "with": {"property": "color", "value": ‸1}})"),
                "a colour");
    check_fault(wire(R"(‸{"on": "Hit", "send": "Set",
                          "with": {"property": "Gun.target", "value": "/b"}})"),
                R"(no actor at "/b")");
    check_fault(wire(R"({"on": "Hit", "send": ‸"Set"})"), "a Set needs");
    check_fault(wire(R"({"on": "Hit", "send": ‸"Set", "with": {"property": "color"}})"),
                "a Set needs");
    check_fault(wire(R"({"on": "Hit", "send": ‸"Spawn"})"), "a Spawn needs");
    check_fault(wire(R"({"on": "Hit", "send": "Set",
                         "with": {"property": ‸"Gun.shots", "value": 1}})"),
                "is state");
    check_fault(wire(R"({"on": "Hit", "to": ‸"/a"})"), "for ever");
}

TEST_CASE("a faulty use of a prefab is an error where it is written") {
    const auto instance = [](const std::string& keys) {
        return R"({"prefabs": {"p": {"behaviours": ["Scope"], "children": [{"name": "barrel"}]}},
                   "actors": [{"prefab": "p", )" +
               keys + "}]}";
    };
    check_fault(instance(R"("overrides": {‸"barel": {}})"), R"(did you mean "barrel"?)");
    check_fault(instance(R"("overrides": {"barrel": {‸"name": "x"}})"), "cannot change");
    check_fault(instance(R"("without": [‸"Scpoe"])"), R"(did you mean "Scope"?)");
    check_fault(instance(R"("without": [‸"Tank"])"), "matches no inherited");
    check_fault(instance(R"("without": [‸"Gun"])"), "Scope needs it");
    check_fault(instance(R"("children": [{"name": ‸"barrel"}])"), R"(through "overrides")");
    check_fault(R"({"prefabs": {"p": {"children": [{"prefab": ‸"p"}]}}})", "p -> p");
    check_fault(R"({"prefabs": {"p": {"behaviours": [{"type": "Tank", "level": ‸11}]}},
                    "actors": [{"prefab": "p"}, {"prefab": "p"}]})",
                "overflow");
}

TEST_CASE_FIXTURE(Stage, "a fault shows its line, and counts columns in characters") {
    const std::vector<Fault> found = faults("{\r\n/* é */ \"$schema\": \"ü\", \"troupe\": 3\r\n}");
    REQUIRE(found.size() == 1);
    CHECK(found[0].text().starts_with((folder.path() / "scene.json:2:35: error: ").string()));
    CHECK(found[0].excerpt ==
          "        \"$schema\": \"ü\", \"troupe\": 3\n" + repeat(" ", 34) + "^");
}

TEST_CASE_FIXTURE(Stage, "a fault far into a long line has the right column and a short excerpt") {
    const std::vector<Fault> found = faults("\n" + actors(repeat("{},", 5000) + "7"));
    REQUIRE(found.size() == 1);
    CHECK(found[0].line == 2);
    CHECK(found[0].column == 15013);
    CHECK(found[0].excerpt.size() < 200);
}

TEST_CASE_FIXTURE(Stage, "a flood of faults is cut short, and says so") {
    const std::vector<Fault> found = faults(
        actors(R"({"behaviours": [{"type": "Bag", "numbers": [)" + repeat("null,", 5000) + "]}]}"));
    REQUIRE(found.size() == 1001);
    CHECK(found[999].column - found[0].column == 999 * 5);
    CHECK(found.back().message == "stopped after 1000 errors");
}

TEST_CASE_FIXTURE(Stage, "a missing file or a folder is an error about the whole file") {
    CHECK_THROWS_WITH_AS(load_scene(world, (folder.path() / "absent.json").string()),
                         Contains("absent.json: error: cannot open"), SceneError);
    CHECK_THROWS_WITH_AS(load_scene(world, folder.path().string()), Contains("a folder"),
                         SceneError);
}

}  // namespace
}  // namespace troupe::test
