// What a client sees is what the host has. The suite "crossing" tries that for every type.

#include "room.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/label.hpp>
#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/material.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/behaviours/walk_controls.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

const std::string gallery =
    R"({"subsystems": {"net": {"player": "person"}, "input": {"actions": {"forward": ["w"]}}},
  "prefabs": {"person": {"behaviours": ["Replicated", "WalkControls"]}},
  "actors": [{"name": "a", "tags": ["old"], "behaviours": ["Replicated", "Visual", "Light"]},
             {"name": "b", "behaviours": ["Replicated", "Counter"]},
             {"name": "plain", "behaviours": ["Health"]}]})";

const std::string valley = R"({"subsystems": {"net": {"player": "person"}},
  "prefabs": {"person": {"behaviours": ["Replicated"]}},
  "actors": [{"name": "camp", "position": [100, 0, 0],
    "behaviours": [{"type": "Region", "file": "camp.json", "radius": 10, "actors_per_step": 2}],
    "wires": [{"on": "PeerJoined", "send": "Set",
               "with": {"property": "Region.target", "value": {"$from": "player"}}}]}]})";

const Files camp{{"camp.json", R"({"actors": [
  {"name": "tent", "behaviours": ["Replicated", "Health"], "children": [{"name": "peg"}]},
  {"name": "axe", "behaviours": ["Replicated", "Health"], "children": [{"name": "blade"}]},
  {"name": "fire", "behaviours": ["Replicated"]},
  {"name": "rock", "children": [{"behaviours": ["Replicated", "Health"]}]}]})"}};

void walk(Play& peer, float x) {
    peer.at("/player_" + std::to_string(peer.world.subsystem<Net>().peer()))
        .set("position", glm::vec3{x, 0, 0});
}

bool is_loaded(const Play& peer) {
    return peer.at("/camp").get<Region>()->loaded();
}

bool shows(const Play& peer, std::string_view path, float health) {
    const Actor actor = peer.world.find(path);
    return actor && actor.value("visible").is_null() && actor.get<Health>()->current == health;
}

struct Dial : Behaviour {
    int shown = 0;
    int own = 0;
    int secret = 0;
    int marked = 0;
    int at_start = -1;

    static void describe(BehaviourType<Dial>& type) {
        type.name("Dial")
            .property("shown", &Dial::shown)
            .property("own", &Dial::own, {.replicated = false})
            .state("secret", &Dial::secret)
            .state("marked", &Dial::marked, {.replicated = true});
    }
    void start() override { at_start = shown; }
};

}  // namespace

TEST_CASE("names, tags and behaviours follow the host, for an early and a late client") {
    Room room{gallery};
    Play& early = room.join();
    early.at("/a").add<Label>();
    const Actor a = room.host.at("/a");
    a.set_name("spare");
    room.host.at("/b").set_name("a");
    a.set_name("b");
    a.remove_tag("old");
    a.add_tag("new");
    a.remove<Visual>();
    a.get<Light>()->enabled = false;
    a.add<Health>().current = 7;
    for (Play* client : {&early, &room.join()}) {
        REQUIRE(room.agrees(*client, "/b", "Health.current"));
        CHECK(client->at("/a").has<Counter>());
        CHECK(client->at("/b").tags() == std::vector<std::string>{"new"});
        CHECK(!client->at("/b").has<Visual>());
        CHECK(!client->at("/b").get<Light>()->enabled);
        CHECK(!client->at("/b").get<Health>()->enabled);
        CHECK(client->at("/b").has<Label>() == (client == &early));
        CHECK(client->log == "");
    }
}

TEST_CASE("an actor spawned from C++ arrives in any lane, and has its properties as it starts") {
    Room room{gallery, with_net().add<Dial>()};
    Play& early = room.join();
    const Actor top = room.host.world.spawn<Replicated, Dial>(
        {.name = "made", .position = glm::vec3{1, 2, 3}, .lane = "side"}, [](Actor made) {
            Dial& dial = *made.get<Dial>();
            dial.shown = dial.own = dial.secret = dial.marked = 5;
        });
    const Actor part = room.host.world.spawn<Replicated, Health>({.name = "part", .lane = "side"});
    room.host.steps(6);
    part.set_parent(top);
    room.host.at("/plain").add<Replicated>();
    room.host.at("/plain").get<Health>()->current = 3;
    for (Play* client : {&early, &room.join()}) {
        REQUIRE(room.agrees(*client, "/made/part", "Health.current"));
        const Dial& dial = *client->at("/made").get<Dial>();
        CHECK(std::array{dial.at_start, dial.marked, dial.own, dial.secret} ==
              std::array{5, 5, 0, 0});
        CHECK(client->position("/made") == glm::vec3{1, 2, 3});
        CHECK(client->at("/plain").get<Health>()->current == 3);
        CHECK(client->world.roots().size() == room.host.world.roots().size() + 1);
        CHECK(client->log == "");
    }
}

TEST_CASE("a host can name the game's own files to a client, and no others") {
    const std::string shader = "void shade(inout Surface s) {}";
    Room room{gallery,
              with_net(),
              {{"glow.glsl", shader},
               {"box.json", R"({"behaviours": ["Replicated"], "children": [{"name": "lid"}]})"}}};
    Play& client = room.join();
    room.host.at("/a").add<Material>();
    room.host.at("/a").set("Material.shader", (room.host.path() / "glow.glsl").string());
    room.host.world.spawn(load_prefab(room.host.world, room.host.path() / "box.json"),
                          {.name = "box"});
    REQUIRE(room.until([&] { return client.world.find("/box/lid").alive(); }));
    CHECK(client.at("/a").value("Material.shader").text() == client.path() / "glow.glsl");

    const ScratchFolder elsewhere;
    ext::replace_file(elsewhere.path() / "private.glsl", shader);
    room.host.at("/a").set("Material.shader", (elsewhere.path() / "private.glsl").string());
    REQUIRE(room.until([&] { return !client.log.empty(); }));
    CHECK_SAYS(client.log, R"("(elsewhere)/private.glsl" is not one of the game's files)");
    CHECK(client.at("/a").value("Material.shader").text() == client.path() / "glow.glsl");
}

TEST_CASE("a camera that draws a texture runs on every peer, and the view's only on its owner") {
    Room room{R"({"actors": [{"name": "view", "behaviours": ["Replicated", "Camera"]},
                             {"name": "spy", "behaviours": ["Replicated", "Camera"]}]})"};
    Play& client = room.join();
    room.host.at("/spy").set("Camera.texture_size", 64);
    REQUIRE(room.agrees(client, "/spy", "Camera.texture_size"));
    CHECK(client.at("/spy").get<Camera>()->enabled);
    CHECK(!client.at("/view").get<Camera>()->enabled);
}

TEST_CASE("the host can switch a client's controls off and on, and move its player") {
    Room room{gallery};
    Play& client = room.join();
    const Actor own = client.at("/player_1");
    const Actor hosts = room.host.at("/player_1");
    for (const bool enabled : {false, true}) {
        hosts.send(Set{"WalkControls.enabled", enabled});
        CHECK(room.until([&] { return own.get<WalkControls>()->enabled == enabled; }));
        CHECK(!hosts.get<WalkControls>()->enabled);
    }
    walk(client, 3);
    client.steps(3);
    hosts.set("position", glm::vec3{0, 9, 0});
    REQUIRE(room.until([&] { return client.position("/player_1") == glm::vec3{0, 9, 0}; }));
    walk(client, 5);
    CHECK(room.until([&] { return room.host.position("/player_1") == glm::vec3{5, 0, 0}; }));
}

TEST_CASE("a region's actors are the host's, whenever each peer loads the region") {
    Room room{valley, with_net(), camp};
    Play& early = room.join();
    walk(room.host, 100);
    REQUIRE(room.until([&] { return is_loaded(room.host); }));
    room.host.at("/camp/tent").send(Damage{10});
    room.host.at("/camp/rock").children().at(0).send(Damage{20});
    room.host.at("/camp/fire").destroy();
    room.host.world.spawn<Replicated, Health>(
        {.name = "bird", .parent = room.host.at("/camp/tent/peg")});
    room.host.steps(9);
    walk(room.host, 0);
    REQUIRE(room.until([&] { return !room.host.world.find("/camp/tent"); }));
    CHECK(!is_loaded(early));

    for (Play* client : {&early, &room.join()}) {
        for (int visit = 0; visit < 2; ++visit) {
            walk(*client, 100);
            REQUIRE(room.until([&] {
                return shows(*client, "/camp/tent", 90) &&
                       shows(*client, "/camp/tent/peg/bird", 100) &&
                       !client->world.find("/camp/fire");
            }));
            CHECK(room.until([&] { return is_loaded(room.host); }));
            const Actor pebble = client->at("/camp/rock").children().at(0);
            CHECK(room.until([&] { return shows(*client, pebble.path(), 80); }));
            CHECK(client->at("/camp").children().size() == 3);
            walk(*client, 0);
            REQUIRE(room.until([&] { return !room.host.world.find("/camp/tent"); }));
        }
        CHECK(client->log == "");
    }
}

TEST_CASE("what changes, dies or leaves while a client's region is away, does so for it too") {
    Room room{valley, with_net(), camp};
    Play& early = room.join();
    walk(room.host, 100);
    walk(early, 100);
    REQUIRE(room.until([&] { return shows(early, "/camp/axe", 100) && is_loaded(early); }));
    walk(early, 0);
    REQUIRE(room.until([&] { return early.at("/camp").children().empty(); }));
    room.host.at("/camp/tent").send(Damage{10});
    room.host.at("/camp/fire").destroy();
    room.host.at("/camp/axe").send(Damage{1});
    room.host.at("/camp/axe").set_parent(room.host.at("/player_0"));
    for (Play* client : {&early, &room.join()}) {
        REQUIRE(room.until([&] { return shows(*client, "/player_0/axe", 99); }));
        CHECK(client->world.find("/player_0/axe/blade"));
        REQUIRE(room.until([&] { return client->at("/camp").children().empty(); }));
        walk(*client, 100);
        CHECK(room.until([&] { return shows(*client, "/camp/tent", 90) && is_loaded(*client); }));
        CHECK(!client->world.find("/camp/fire"));
        CHECK(client->log == "");
    }
}

TEST_CASE("a region loads for a spectator, and for a client that joins a paused host") {
    Room room{valley, with_net(), camp};
    room.host.steps(1);
    walk(room.host, 100);
    REQUIRE(room.until([&] { return is_loaded(room.host); }));
    room.host.at("/camp/tent").send(Damage{10});
    room.host.steps(1);
    room.host.world.pause();
    Play& watcher = room.join({.spectator = true});
    Play& client = room.join();
    room.host.at("/player_2").set("position", glm::vec3{100, 0, 0});
    for (Play* peer : {&watcher, &client}) {
        CHECK(room.until([&] { return shows(*peer, "/camp/tent", 90) && is_loaded(*peer); }));
        CHECK(peer->world.paused());
        CHECK(peer->log == "");
    }
}

TEST_CASE("a client whose region's file differs is told so") {
    Room room{valley, with_net(), camp};
    room.files["camp.json"] += "// changed";
    const Play& client = room.add_client();
    CHECK(room.until([&] { return client.log.find("camp.json differs") != std::string::npos; }));
}

TEST_CASE("an instance that is given Replicated as it is spawned arrives whole") {
    Room room{gallery, with_net(), {{"box.json", R"({"children": [{"name": "lid"}]})"}}};
    Play& client = room.join();
    const Prefab box = load_prefab(room.host.world, room.host.path() / "box.json");
    room.host.world.spawn(box, {.name = "box"}, [](Actor top) { top.add<Replicated>(); });
    CHECK(room.until([&] { return client.world.find("/box/lid").alive(); }));

    room.host.at("/a").set_parent(room.host.world.spawn(box, {.name = "local"}));
    REQUIRE(room.until([&] { return !client.log.empty(); }));
    CHECK_SAYS(client.log, "/a is hidden, since its parent exists only on the host");
    room.host.at("/local/a").set_parent({});
    CHECK(room.until([&] { return client.at("/a").value("visible").is_null(); }));
}

}  // namespace troupe::test
