#include "net/room.hpp"
#include "script/game.hpp"

namespace troupe::test {

namespace {

Registry with_net_and_scripts() {
    Registry registry = with_net();
    add_scripts(registry);
    return registry;
}

const std::string clock_script = R"(local Clock = troupe.behaviour("Clock", { state = {
    ticks = 0, far = 0, marks = { default = {} }, own = { default = 0, replicated = false } } })
    function Clock:update() self.ticks = math.min(self.ticks + 1, 5) self.marks = { at = vec3(self.ticks), [9] = quat() } self.own = 1 self.far = math.huge end)";

const std::string shared_scene = scene_with(
    R"({"name": "clock", "behaviours": ["Replicated", "Clock", {"type": "Variables", "values": {"twice": 0}}],
    "bindings": [{"property": "Variables.twice", "using": {"n": ".:Clock.ticks"}, "value": "2 * n"}]})",
    clock_script);

TEST_CASE("a script runs on the host, and its replicated fields and the variables reach a client") {
    Room room{shared_scene, with_net_and_scripts(), {{"game.lua", clock_script}}};
    Play& client = room.join();
    CHECK(room.until([&] { return client.at("/clock").value("Variables.twice") == Value{10}; }));
    CHECK(client.at("/clock").value("Clock.marks.at.x") == Value{5});
    CHECK(std::get<Value::Floats>(client.at("/clock").value("Clock.marks.[9]").data()).meaning ==
          Value::Floats::Meaning::rotation);
    CHECK(client.at("/clock").value("Clock.own") == Value{0});
    CHECK(client.at("/clock").value("Clock.far") == room.host.at("/clock").value("Clock.far"));
    CHECK(client.at("/clock").value("Clock.enabled") == Value{false});
    CHECK(client.log == "");
}

TEST_CASE("a client whose script differs from the host's is told so") {
    Room room{shared_scene, with_net_and_scripts(), {{"game.lua", clock_script}}};
    room.files["game.lua"] += " -- changed";
    const Play& client = room.add_client();
    CHECK(room.until(
        [&] { return client.log.find("game.lua differs from the host's") != std::string::npos; }));
}

}  // namespace

}  // namespace troupe::test
