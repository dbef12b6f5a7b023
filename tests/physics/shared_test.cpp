// A client's character in the host's physics.

#include "net/room.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/physics/physics.hpp>

namespace troupe::test {
namespace {

Registry with_net_and_physics() {
    Registry registry = with_net();
    add_physics(registry);
    return registry;
}

const std::string course = R"({"subsystems": {"net": {"player": "person", "remote": ["Count"]}},
  "prefabs": {"person": {"behaviours": ["Replicated", "Character"]},
              "gate": {"behaviours": [{"type": "Shape", "trigger": true, "size": [0.5, 2, 2]}]}},
  "actors": [
    {"name": "floor", "position": [0, -0.5, 0],
     "behaviours": ["Replicated", {"type": "Shape", "size": [100, 1, 100]}]},
    {"name": "score", "behaviours": [{"type": "Replicated", "open": true}, "Counter"]},
    {"name": "coin", "prefab": "gate", "position": [2, 1.1, 0], "behaviours": ["Replicated"],
     "wires": [{"on": "Contact", "to": "/score", "send": "Count"}, {"on": "Contact", "send": "Destroy"}]},
    {"name": "line", "prefab": "gate", "position": [4, 1.1, 0],
     "wires": [{"on": "Contact", "to": "/score", "send": "Count", "with": {"amount": 10}}]},
    {"name": "pad", "prefab": "gate", "position": [6, 1.1, 0], "behaviours": ["Replicated"],
     "wires": [{"on": "Contact", "to": {"$from": "other"}, "send": "Launch", "with": {"velocity": [0, 5, 0]}}]},
    {"name": "ball", "position": [0, 0.5, -9], "behaviours": ["Replicated", "Body", {"type": "Shape", "kind": "sphere"}]}]})";

void walk_to(Room& room, Play& client, float x) {
    const Actor player = client.at("/player_1");
    REQUIRE(room.until([&] {
        auto& place = *player.get<Hierarchy>();
        place.set_position(place.position() + glm::vec3{0.05F, 0, 0});
        return place.position().x >= x;
    }));
    REQUIRE(room.agrees(client, "/player_1", "position.x"));
}

}  // namespace

TEST_CASE("a client's character sets off each trigger once, stops a ball, and can be launched") {
    Room room{course, with_net_and_physics()};
    Play& client = room.join();
    Play& witness = room.join();
    const Probe<Launch> launches{client.at("/player_1")};
    walk_to(room, client, 5);
    REQUIRE(room.agrees(witness, "/player_1", "position.x"));
    CHECK(room.agrees(client, "/score", "Counter.value"));
    CHECK(room.host.at("/score").value("Counter.value") == Value{11});
    CHECK(!client.world.find("/coin"));
    // The players began in one place, and the client stands on a replicated floor.
    CHECK(near(witness.position("/player_2"), glm::vec3{0}));

    room.host.at("/ball").set("position", glm::vec3{5, 0.5F, -2});
    room.host.at("/ball").set("Body.velocity", glm::vec3{0, 0, 5});
    room.until([count = 0]() mutable { return ++count > 60; });
    CHECK(room.host.position("/ball").z < 0);

    client.at("/player_1").set("position.x", 6);
    CHECK(room.until([&] { return client.position("/player_1").y > 0.5F; }));
    room.until([count = 0]() mutable { return ++count > 20; });
    CHECK(launches.size() == 1);
    CHECK(client.log == "");
}

}  // namespace troupe::test
