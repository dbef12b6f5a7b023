#include "room.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/xr/simulation.hpp>

#include <algorithm>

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

TEST_CASE("a client sees only what is near its player, and catches up on what comes near") {
    Room room{yard};
    room.host.world.subsystem<Net>().radius = 8;
    room.host.at("/shelf").set("position", glm::vec3{50, 0, 0});
    Play& client = room.join();
    CHECK(client.at("/shelf/vase").value("visible") == Value{false});
    room.host.at("/shelf/vase").send(Damage{5});
    room.host.at("/table").set("color", Color{1, 0, 0});
    REQUIRE(room.until([&] { return client.at("/table").has<Style>(); }));
    CHECK(client.at("/shelf/vase").value("Health.current") == Value{100});

    client.at("/player_1").set("position", glm::vec3{48, 0, 0});
    REQUIRE(room.until([&] { return client.at("/shelf/vase").value("visible").is_null(); }));
    CHECK(client.at("/shelf/vase").value("Health.current") == Value{95});
    CHECK(client.position("/shelf/vase") == glm::vec3{50, 1, 0});
    CHECK(client.at("/table").value("visible") == Value{false});
}

TEST_CASE("a client moves an actor smoothly between poses, and runs none of its logic") {
    Room room{yard};
    Play& client = room.join();
    client.at("/shelf/vase").send(Damage{50});
    client.at("/shelf/vase").send(Destroy{});
    room.host.at("/table").set("position", glm::vec3{5, 0, 0});
    REQUIRE(room.until([&] { return client.position("/table").x > -5; }));
    CHECK(client.position("/table").x < 0);
    CHECK(client.at("/shelf/vase").value("Health.current") == Value{100});
}

TEST_CASE("grabbing passes ownership from hand to hand, and letting go gives it back") {
    Room room{R"({"troupe": 1, "subsystems": {"net": {"player": "person"}},
      "prefabs": {"person": {"behaviours": ["Replicated", "XrRig"], "children": [
        {"name": "hand", "behaviours": ["Replicated", "Grabber"]}]}},
      "actors": [{"name": "cup", "behaviours": ["Replicated", "Grabbable"]}]})"};
    Play& first = room.join();
    Play& second = room.join();
    const auto reach = [](Play& who, float x, float squeeze) {
        who.world.post(who.world.find("@xr"),
                       SimulateHand{.position = glm::vec3{x, 0, 0}, .squeeze = squeeze});
        who.steps(1);
    };
    const auto all_agree = [&](std::uint32_t owner, float x) {
        return room.until([&] {
            return std::ranges::all_of(std::array{&room.host, &first, &second}, [&](Play* each) {
                const Actor cup = each->at("/cup");
                return cup.get<Replicated>()->owner() == owner &&
                       near(each->position("/cup"), {x, 0, 0}) &&
                       (!cup.get<Grabbable>()->grabber() || cup.get<Replicated>()->is_mine());
            });
        });
    };
    float x = 0;
    for (Play* holder : {&room.host, &first, &second, &room.host, &first}) {
        reach(*holder, x, 0);
        reach(*holder, x, 1);
        reach(*holder, x += 1, 1);
        CHECK(near(holder->position("/cup"), {x, 0, 0}));
        REQUIRE(all_agree(holder->world.subsystem<Net>().peer(), x));
    }
    SUBCASE("by opening the hand") {
        const Probe<Released> released{room.host.at("/cup")};
        reach(first, x += 0.5F, 0);
        CHECK(all_agree(0, x));
        REQUIRE(released.size() == 1);
        CHECK(near(released[0].linear_velocity, {30, 0, 0}));
    }
    SUBCASE("by leaving") {
        first.world.subsystem<Net>().leave();
        CHECK(room.until([&] { return second.at("/cup").get<Replicated>()->owner() == 0; }));
    }
}

TEST_CASE("a save of a host goes on alone, with its own player and no other") {
    Room room{yard};
    room.join();
    const std::string file = room.host.path() / "game.save";
    save_game(room.host.world, file);
    World alone{with_net()};
    load_scene(alone, file);
    alone.step();
    CHECK(alone.find("/player_0"));
    CHECK(!alone.find("/player_1"));
    CHECK(alone.roots().size() == 3);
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

TEST_CASE("every actor of a spawned batch reaches a client, however late, with its unnamed parts") {
    Room room{R"({"prefabs": {"crate": {"name": "crate", "behaviours": ["Replicated"],
                    "children": [{"behaviours": ["Replicated", "Counter"]},
                                 {"behaviours": ["Replicated", "Health"]}]}},
      "actors": [{"name": "maker", "behaviours": [
        {"type": "Spawner", "prefab": "crate", "count": 3, "radius": 5, "parent": "."}]}]})"};
    Play& early = room.join();
    room.host.at("/maker").send(SpawnBatch{});
    REQUIRE(room.until([&] { return room.host.at("/maker").children().size() == 3; }));
    for (const Actor crate : room.host.at("/maker").children()) {
        crate.children().at(1).send(Damage{10});
    }
    room.host.steps(1);
    for (Play* client : {&early, &room.join()}) {
        const auto crates = [](const Play& peer) { return peer.at("/maker").children(); };
        REQUIRE(room.until([&] {
            return std::ranges::count(crates(*client), Value{90}, [](Actor crate) {
                       return crate.children().at(1).value("Health.current");
                   }) == 3;
        }));
        for (std::size_t i = 0; i < 3; ++i) {
            CHECK(crates(*client)[i].value("position") == crates(room.host)[i].value("position"));
        }
        CHECK(client->log == "");
    }
}

}  // namespace troupe::test
