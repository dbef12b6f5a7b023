#include "room.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

const std::string yard = R"({"troupe": 1,
  "subsystems": {"net": {"player": "person", "remote": ["Fire"]},
                 "input": {"actions": {"forward": ["w"], "fire": ["space"]}}},
  "prefabs": {
    "person": {"behaviours": ["Replicated", "WalkControls", "Weapon"],
      "wires": [{"on": "Action", "when": {"name": "fire", "pressed": true}, "send": "Fire"}]},
    "crate": {"behaviours": ["Replicated", "Health"],
              "children": [{"name": "lid", "position": [0, 1, 0], "behaviours": ["Replicated"]}]}},
  "actors": [
    {"name": "shelf", "position": [5, 0, 0], "behaviours": ["Replicated"],
     "children": [{"name": "vase", "position": [0, 1, 0], "behaviours": ["Replicated", "Health"]}]},
    {"name": "table", "position": [-5, 0, 0], "behaviours": ["Replicated"]}]})";

}  // namespace

TEST_CASE("a client that joins after actors were destroyed and reparented sees the host's world") {
    Room room{yard};
    room.host.at("/shelf/vase").set_parent(room.host.at("/table"));
    room.host.at("/table/vase").send(Damage{30});
    room.host.at("/shelf").destroy();
    room.host.world.spawn(load_prefab(room.host.world, "crate"), {.name = "crate"});
    room.host.at("/crate/lid").destroy();
    room.host.steps(5);

    Play& client = room.join();
    CHECK(!client.world.find("/shelf"));
    CHECK(!client.world.find("/crate/lid"));
    CHECK(client.world.find("/crate"));
    CHECK(client.position("/table/vase") == glm::vec3{-5, 1, 0});
    CHECK(client.at("/table/vase").value("Health.current") == Value{70});
    CHECK(client.log.empty());
}

TEST_CASE("changes to existence, parent, pose, looks and fields follow, and end up exact") {
    Room room{yard};
    Play& client = room.join();
    const Actor crate = room.host.world.spawn(load_prefab(room.host.world, "crate"), {.name = "c"});
    REQUIRE(room.until([&] { return client.world.find("/c/lid").alive(); }));
    crate.find("lid").set("position", glm::vec3{0.123456F, 2, 3});
    crate.set("visible", false);
    crate.send(Damage{1});
    crate.set_parent(room.host.at("/table"));
    room.host.at("/shelf").destroy();
    REQUIRE(room.until([&] { return !client.world.find("/shelf"); }));
    CHECK(client.at("/table/c").value("visible") == Value{false});
    CHECK(client.at("/table/c").value("Health.current") == Value{99});
    CHECK(room.until(
        [&] { return client.position("/table/c/lid") == room.host.position("/table/c/lid"); }));
    CHECK(client.log.empty());
}

TEST_CASE("a player moves at once for its owner alone, and its remote messages run on the host") {
    Room room{yard};
    Play& first = room.join();
    Play& second = room.join();
    REQUIRE(room.until([&] { return first.world.find("/player_2").alive(); }));
    const auto press = [&first](Button key, bool down) {
        first.world.post(first.world.find("@input"), InputButton{key, down});
        first.steps(1);
    };
    press(Button::w, true);
    CHECK(first.position("/player_1").z < 0);
    CHECK(first.position("/player_2").z == 0);
    press(Button::w, false);
    press(Button::space, true);
    CHECK(first.at("/player_1").get<Weapon>()->shots == 0);
    CHECK(room.until([&] {
        return second.position("/player_1") == first.position("/player_1") &&
               second.at("/player_1").get<Weapon>()->shots == 1;
    }));
    CHECK(room.host.at("/player_0").get<Weapon>()->shots == 0);
    CHECK(room.host.at("/player_2").get<Weapon>()->shots == 0);
}

TEST_CASE("leaving is a message, and so is a lost host") {
    Room room{yard};
    Play& first = room.join();
    Play& second = room.join();
    const Probe<PeerLeft> left{second.at("/table")};
    const Probe<HostLost> lost{second.at("/table")};
    first.world.subsystem<Net>().leave();
    REQUIRE(room.until([&] { return left.size() == 1; }));
    CHECK(left[0].peer == 1);
    CHECK(!second.world.find("/player_1"));
    room.host.world.subsystem<Net>().leave();
    REQUIRE(room.until([&] { return lost.size() == 1; }));
    CHECK(lost[0].reason == "the host has ended");
    CHECK(second.world.statistics().errors == 0);
}

}  // namespace troupe::test
