// Logic runs once in a shared world.

#include "room.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/scene/save.hpp>

#include <filesystem>

namespace troupe::test {
namespace {

/// The counters are not replicated, so each shows what ran on its own peer.
std::string course(const std::string& door_has = "") {
    return R"({"troupe": 1,
  "subsystems": {"net": {"remote": ["Heal"]}, "input": {"actions": {"ring": ["space"]}}},
  "actors": [
    {"name": "once", "behaviours": ["Counter"]},
    {"name": "each", "behaviours": ["Counter"]},
    {"name": "healed", "behaviours": ["Counter"]},
    {"name": "rung", "behaviours": ["Counter"]},
    {"name": "door", )" +
           door_has + R"( "behaviours": [{"type": "Replicated", "open": true},
       {"type": "StateMachine", "states": ["shut", "open"],
        "transitions": [{"on": "Damage", "to": "open"}]}],
     "wires": [
       {"on": "StateEntered", "to": "/once", "send": "Count"},
       {"on": "StateEntered", "to": "/each", "send": "Count", "everywhere": true},
       {"on": "Heal", "to": "/healed", "send": "Count"},
       {"on": "Action", "when": {"pressed": true}, "to": "/rung", "send": "Count"}]}]})";
}

struct Tint : Behaviour {
    float own = 0;

    static void describe(BehaviourType<Tint>& type) {
        type.name("Tint").property("own", &Tint::own, {.replicated = false});
    }
};

std::int64_t count_of(const Play& peer, std::string_view path) {
    return peer.at(path).value("Counter.value").as<std::int64_t>();
}

void open_door(Room& room, Play& client) {
    room.host.at("/door").send(Damage{1});
    REQUIRE(room.until([&] { return client.at("/door").value("StateMachine.state") == "open"; }));
    client.steps(3);
}

}  // namespace

TEST_CASE("the host's state sets off only the wires that run everywhere, on any lane") {
    for (const std::string lane : {"", R"("lane": "side",)"}) {
        CAPTURE(lane);
        Room room{course(lane)};
        Play& client = room.join();
        open_door(room, client);
        CHECK(count_of(room.host, "/once") == 2);
        CHECK(count_of(room.host, "/each") == 2);
        CHECK(count_of(client, "/once") == 0);
        CHECK(count_of(client, "/each") == 2);
        CHECK(client.log == "");
    }
}

TEST_CASE("a save keeps which wires run everywhere") {
    Room room{course()};
    Play& client = room.clients.emplace_back(course(), with_net());
    client.steps(1);
    save_game(client.world, client.path() / "slot");
    load_game(client.world, client.path() / "slot");
    client.steps(1);
    client.world.subsystem<Net>().join({.port = room.port});
    open_door(room, client);
    CHECK(count_of(client, "/once") == 1);
    CHECK(count_of(client, "/each") == 2);
}

TEST_CASE("a wire runs where its message arose, and a remote message's runs on the host") {
    Room room{course()};
    Play& client = room.join();
    client.world.post(client.world.find("@input"), InputButton{Button::space, true});
    client.at("/door").send(Heal{1});
    REQUIRE(room.until([&] { return count_of(room.host, "/healed") == 1; }));
    client.steps(3);
    CHECK(count_of(client, "/healed") == 0);
    CHECK(count_of(client, "/rung") == 1);
    CHECK(count_of(room.host, "/rung") == 0);
}

TEST_CASE("a binding to a replicated property runs on the host, and any other on each peer") {
    Room room{R"({"actors": [
      {"name": "local", "behaviours": ["Counter"]},
      {"name": "sign", "behaviours": ["Replicated", "Label", "Tint"],
       "bindings": [{"property": "Label.text", "from": "/local:Counter.value", "format": "{} in"},
                    {"property": "Tint.own", "from": "/local:Counter.value"}]}]})",
              with_net().add<Tint>()};
    room.host.at("/local").send(Count{2});
    Play& client = room.join();
    client.at("/local").send(Count{7});
    room.host.at("/local").send(Count{1});
    CHECK(room.until([&] { return client.at("/sign").value("Label.text") == "3 in"; }));
    client.at("/local").send(Count{1});
    client.steps(3);
    CHECK(client.at("/sign").value("Label.text") == "3 in");
    CHECK(client.at("/sign").value("Tint.own").as<float>() == 8);
}

TEST_CASE("a client saves when its own player asks, and never because of the host's logic") {
    Room room{R"({"subsystems": {"input": {"actions": {"save": ["space"]}}}, "actors": [
      {"name": "clerk", "wires": [
        {"on": "Count", "to": "@world", "send": "SaveGame", "with": {"file": "relayed.save"}},
        {"on": "Action", "to": "@world", "send": "SaveGame", "with": {"file": "own.save"}}]},
      {"name": "door", "behaviours": ["Replicated", {"type": "StateMachine",
         "states": ["shut", "open"], "transitions": [{"on": "Damage", "to": "open"}]}],
       "wires": [
        {"on": "StateEntered", "to": "@world", "send": "SaveGame", "with": {"file": "a.save"}},
        {"on": "StateEntered", "to": "/clerk", "send": "Count", "everywhere": true}]}]})"};
    Play& client = room.join();
    open_door(room, client);
    client.world.post(client.world.find("@input"), InputButton{Button::space, true});
    client.steps(3);
    for (const char* name : {"a.save", "relayed.save"}) {
        CHECK(std::filesystem::exists(room.host.path() / name));
        CHECK(!std::filesystem::exists(client.path() / name));
    }
    CHECK(std::filesystem::exists(client.path() / "own.save"));
}

TEST_CASE("a client does not save for the host's logic after a delay, or for what a radar sees") {
    Room room{R"({"subsystems": {"input": {"actions": {"save": ["space"]}}}, "actors": [
      {"name": "door", "tags": ["door"], "position": [9, 0, 0], "behaviours": ["Replicated",
         {"type": "StateMachine", "states": ["shut", "open"],
          "transitions": [{"on": "Damage", "to": "open"}]}],
       "wires": [{"on": "StateEntered", "when": {"state": "open"}, "to": "/wait",
                  "send": "StartTimer", "everywhere": true}]},
      {"name": "wait", "behaviours": ["Counter", {"type": "Timer", "seconds": 0.1, "running": false}],
       "wires": [{"on": "Action", "send": "StartTimer"}, {"on": "Timeout", "send": "Count"},
                 {"on": "Timeout", "to": "@world", "send": "SaveGame", "with": {"file": "a.save"}}]},
      {"name": "eye", "behaviours": ["Counter", {"type": "Radar", "tag": "door", "radius": 1}],
       "wires": [{"on": "Entered", "send": "Count"},
         {"on": "Entered", "to": "@world", "send": "SaveGame", "with": {"file": "b.save"}}]}]})"};
    Play& client = room.join();
    room.host.at("/door").set("position", glm::vec3{0});
    open_door(room, client);
    REQUIRE(room.until([&] { return count_of(client, "/wait") + count_of(client, "/eye") == 2; }));
    client.steps(2);
    room.host.steps(10);
    for (const char* name : {"a.save", "b.save"}) {
        CHECK(std::filesystem::exists(room.host.path() / name));
        CHECK(!std::filesystem::exists(client.path() / name));
    }
    client.world.post(client.world.find("@input"), InputButton{Button::space, true});
    client.steps(20);
    CHECK(std::filesystem::exists(client.path() / "a.save"));
}

TEST_CASE("what a client's own spawner makes, and the host's replaces, sets off no wire") {
    Room room{R"({"prefabs": {"foe": {
        "behaviours": ["Replicated", {"type": "StateMachine", "states": ["born"]}],
        "wires": [{"on": "StateEntered", "to": "/once", "send": "Count"},
                  {"on": "StateEntered", "to": "/each", "send": "Count", "everywhere": true},
                  {"on": "Destroyed", "to": "/once", "send": "Count", "everywhere": true}]}},
      "actors": [{"name": "once", "behaviours": ["Counter"]},
                 {"name": "each", "behaviours": ["Counter"]},
                 {"name": "wave", "behaviours": [{"type": "Spawner", "prefab": "foe"}]}]})"};
    Play& client = room.join();
    client.at("/wave").send(SpawnBatch{});
    client.steps(10);
    CHECK(count_of(client, "/each") == 0);
    room.host.at("/wave").send(SpawnBatch{});
    REQUIRE(room.until([&] { return count_of(client, "/each") == 1; }));
    CHECK(count_of(client, "/once") == 0);
    CHECK(count_of(room.host, "/once") == 1);
}

TEST_CASE("`everywhere` must be true or false") {
    CHECK_SAYS(faults_in(R"({"actors": [{"wires": [
                 {"on": "Heal", "send": "Damage", "everywhere": "yes"}]}]})"),
               "2:65: error");
}

}  // namespace troupe::test
