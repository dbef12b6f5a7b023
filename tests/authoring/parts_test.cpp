#include "support/play.hpp"

#include <troupe/ext/fields.hpp>
#include <troupe/scene/dump.hpp>
#include <troupe/scene/save.hpp>

#include <sstream>

namespace troupe::test {

namespace {

TEST_CASE("an address names a part of a vector, a rotation, a colour or a variable") {
    const Play play{
        R"({"actors": [{"name": "it", "position": [1, 2, 3], "rotation": [10, 20, 30], "color": "#ff0000",
        "behaviours": ["Spin", {"type": "Variables", "values": {"bar": 6, "aim": [1, 2], "door": {"open": true}}}]}]})"};
    const Actor it = play.at("/it");
    for (const auto& [address, before] : {std::pair{"position.y", 2},
                                          {"Hierarchy.position.z", 3},
                                          {"rotation.z", 30},
                                          {"color.r", 1},
                                          {"Spin.axis.x", 0},
                                          {"Variables.bar", 6},
                                          {"Variables.aim.y", 2},
                                          {"Variables.values.aim.x", 1}}) {
        INFO(address);
        CHECK(it.value(address) == Value{before});
        it.set(address, 0.5);
        CHECK(it.value(address) == Value{0.5});
    }
    CHECK(it.value("position") == Value{glm::vec3{1, 0.5, 0.5}});
    CHECK(ext::degrees_of(it.value("rotation").as<glm::quat>()) == glm::vec3{10, 20, 0.5});
    CHECK(it.value("Variables.door.open") == Value{true});
    CHECK_THROWS_WITH(it.set("position.height", 1),
                      doctest::Contains(R"(choose from "x", "y", "z")"));
    CHECK_THROWS_WITH(it.set("color.g", 2), doctest::Contains("from 0 to 1"));
    CHECK_THROWS_WITH(it.set("Variables.baar", 1), doctest::Contains(R"(did you mean "bar"?)"));
    CHECK_THROWS_WITH(it.set("positon.y", 1), doctest::Contains(R"(did you mean "position"?)"));
}

TEST_CASE("writing one angle through whole turns leaves the other two alone") {
    const Play play{R"({"actors": [{"name": "it"}]})"};
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 angles{20, 40, 10};
        play.at("/it").set("rotation", angles);
        for (int step = 0; step < 100; ++step) {
            angles[axis] += 7.3F;
            play.at("/it").set(std::string{"rotation."} + "xyz"[axis], angles[axis]);
            REQUIRE(std::abs(glm::dot(play.at("/it").value("rotation").as<glm::quat>(),
                                      Value{angles}.as<glm::quat>())) > 0.99999F);
        }
    }
}

TEST_CASE("an actor's keys, bindings, wires and tweens take parts, and a save keeps them") {
    Play play{
        R"({"prefabs": {"pump": {"position": [1, 2, 3], "behaviours": [{"type": "Variables", "values": {"bar": 6, "flow": 1}}]}}, "actors": [
        {"name": "pump", "prefab": "pump", "position.y": 5, "Variables.bar": 0, "scale.x": 2,
         "behaviours": [{"type": "Tween", "property": "Variables.bar", "to": 1, "seconds": 1}]},
        {"name": "needle", "bindings": [{"property": "rotation.z", "from": "/pump:Variables.bar"}, {"property": "position.x", "from": "/pump:position.y"}],
         "wires": [{"on": "Fire", "to": "/pump", "send": "Set", "with": {"property": "position.y", "value": 7}}]}]})"};
    CHECK(play.position("/pump") == glm::vec3{1, 5, 3});
    CHECK(play.at("/pump").value("scale") == Value{glm::vec3{2, 1, 1}});
    CHECK(play.at("/pump").value("Variables.flow") == Value{1});
    save_game(play.world, (play.path() / "slot").string());
    load_game(play.world, (play.path() / "slot").string());
    play.at("/needle").send(play.world.message("Fire"));
    play.steps(30);
    CHECK(play.at("/needle").value("rotation.z").as<double>() == doctest::Approx(0.5));
    CHECK(play.position("/needle") == glm::vec3{7, 0, 0});
    CHECK(play.log == "");
}

TEST_CASE("check reports a part or a variable that is not there") {
    CHECK_SAYS(faults_in(R"({"name": "a", "position.q": 1})"),
               R"(1:15: error: Hierarchy.position has no part "q")");
    CHECK_SAYS(faults_in(R"({"name": "a", "position.x": "far"})"),
               R"("position.x" must be a number)");
    CHECK_SAYS(faults_in(R"({"behaviours": [{"type": "Variables", "values": {"a.b": 1}}]})"),
               "cannot name a variable");
    const std::string holder = R"({"behaviours": [{"type": "Variables", "values": {"bar": 1}}], )";
    for (
        const char* use :
        {R"("Variables.baar": 2})",
         R"("bindings": [{"property": "Variables.baar", "from": ".:position.x"}]})",
         R"("wires": [{"on": "Fire", "send": "Set", "with": {"property": "Variables.baar", "value": 1}}]})"}) {
        CHECK_SAYS(faults_in(holder + use), R"(did you mean "bar"?)");
    }
}

TEST_CASE("a dump has the fields of each subsystem that has started") {
    Play play{R"({"subsystems": {"proximity": {"cell_size": 3}}})"};
    std::ostringstream dump;
    write_dump(play.world, dump);
    CHECK_SAYS(dump.str(), R"("proximity": {"cell_size": 3})");
    CHECK(dump.str().find(R"("input")") == std::string::npos);
}

}  // namespace

}  // namespace troupe::test
