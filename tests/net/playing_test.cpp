// Sockets, pauses, loads, limits and spectators.

#include "room.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/xr/simulation.hpp>

namespace troupe::test {
namespace {

std::string workshop(const std::string& limits = "") {
    return R"({"subsystems": {"net": {)" + limits + R"("player": "person", "remote": ["Count"]}},
      "prefabs": {"person": {"behaviours": ["Replicated", "XrRig", "Health"], "children": [
        {"name": "head", "behaviours": ["Replicated", "XrHead"]},
        {"name": "hand", "behaviours": ["Replicated", "Grabber"]}]}},
      "actors": [{"name": "cup", "behaviours": ["Replicated", "Grabbable"]},
        {"name": "far", "position": [5, 0, 0], "behaviours": ["Replicated", "Grabbable"]},
        {"name": "seats", "behaviours": [{"type": "Replicated", "open": true}, "Counter"]},
        {"name": "rack", "position": [1, 0, 0], "behaviours": ["Replicated", "Socket"],
         "wires": [{"on": "Socketed", "to": "/seats", "send": "Count"}]},
        {"children": [{"behaviours": ["Replicated", "Health"]}]}]})";
}

const Files next_level{{"next.json", R"({"subsystems": {"net": {"player": "knight"}},
  "prefabs": {"knight": {"behaviours": ["Replicated", "Weapon"]}},
  "actors": [{"name": "people", "behaviours": ["Replicated", "Counter"],
              "wires": [{"on": "PeerJoined", "send": "Count"}]},
             {"tags": ["cave"], "children": [{"behaviours": ["Replicated", "Health"],
                                              "children": [{"name": "tail"}]}]}]})"}};

void reach(Play& who, float x, float squeeze) {
    who.world.post(who.world.find("@xr"),
                   SimulateHand{.position = glm::vec3{x, 0, 0}, .squeeze = squeeze});
    who.steps(2);
}

void tell_world(Play& peer, const auto& message) {
    peer.world.post(peer.world.find("@world"), message);
}

Actor seat_of(const Play& peer) {
    return peer.at("/cup").get<Grabbable>()->socket();
}

Actor cave_of(const Play& peer) {
    const std::vector<Actor> roots = peer.world.roots();
    return *std::ranges::find_if(roots, [](Actor root) { return root.has_tag("cave"); });
}

/// Records a peer, and checks that the recording replays to the same hash.
class Recorded {
public:
    explicit Recorded(Play& peer) : peer_{peer} { start_recording(peer.world, file_); }

    void check(const Registry& registry) {
        stop_recording(peer_.world);
        World again{registry, {.log = [](Severity, std::string_view) {}}};
        load_scene(again, peer_.path() / "scene.json");
        for (std::uint64_t left = play_inputs(again, file_); left > 0 && !again.quitting();
             --left) {
            again.step();
        }
        CHECK(again.steps() == peer_.world.steps());
        CHECK(again.hash() == peer_.world.hash());
    }

private:
    Play& peer_;
    std::string file_ = peer_.path() / "run.jsonl";
};

}  // namespace

TEST_CASE("a socket seats what a client lets go, once, and every peer has it there") {
    Room room{workshop()};
    Recorded hosts{room.host};
    Play& client = room.join();
    reach(client, 0, 1);
    reach(client, 0.95F, 1);
    reach(client, 0.95F, 0);
    REQUIRE(room.until([&] { return seat_of(room.host) == room.host.at("/rack"); }));
    Play& late = room.join();
    room.host.world.post(room.host.at("/rack"), Set{"position", glm::vec3{2, 0, 0}});
    for (Play* peer : {&room.host, &client, &late}) {
        CHECK(room.until([&] { return peer->position("/cup") == glm::vec3{2, 0, 0}; }));
        CHECK(peer->at("/rack").get<Socket>()->seated() == peer->at("/cup"));
        CHECK(peer->at("/seats").value("Counter.value") == Value{1});
    }

    reach(late, 2, 1);
    reach(late, 3, 1);
    for (Play* peer : {&room.host, &client, &late}) {
        CHECK(
            room.until([&] { return !seat_of(*peer) && near(peer->position("/cup"), {3, 0, 0}); }));
    }
    hosts.check(room.registry);
}

TEST_CASE("a client follows the host where their sockets disagree") {
    Room room{workshop()};
    Play& client = room.join();
    reach(client, 0, 1);
    REQUIRE(room.until([&] { return client.at("/cup").get<Replicated>()->is_mine(); }));
    room.host.at("/cup").set("position", glm::vec3{9});
    room.host.steps(1);
    CHECK(near(room.host.position("/cup"), glm::vec3{0}));
    SUBCASE("the host's socket has been disabled") {
        room.host.at("/rack").get<Socket>()->enabled = false;
        reach(client, 0.95F, 1);
        reach(client, 0.95F, 0);
        REQUIRE(seat_of(client));
        CHECK(room.until([&] { return !seat_of(client); }));
        CHECK(!seat_of(room.host));
    }
    SUBCASE("the host's socket has been locked") {
        reach(client, 0.95F, 1);
        reach(client, 0.95F, 0);
        REQUIRE(room.until([&] { return !client.at("/cup").get<Replicated>()->is_mine(); }));
        room.host.at("/rack").get<Socket>()->locks = true;
        reach(client, 1, 1);
        REQUIRE(!seat_of(client));
        CHECK(room.until([&] { return seat_of(client).alive(); }));
        CHECK(seat_of(room.host));
    }
}

TEST_CASE("the host refuses a grab beyond reach, and puts back a player that moves too fast") {
    Room room{workshop(R"("reach": 2, "max_speed": 3, )")};
    Recorded hosts{room.host};
    Play& client = room.join();
    reach(client, 5, 1);
    REQUIRE(client.at("/far").get<Grabbable>()->grabber());
    CHECK(room.until([&] { return !client.at("/far").get<Grabbable>()->grabber(); }));
    CHECK_SAYS(client.log, "/far cannot be grabbed: it is beyond net.reach");
    CHECK(room.host.at("/far").get<Replicated>()->owner() == 0);

    const Actor player = client.at("/player_1");
    player.set("position", glm::vec3{50, 0, 0});
    CHECK(room.until([&] {
        CHECK(room.host.position("/player_1").x == 0);
        return client.position("/player_1").x == 0;
    }));
    CHECK_SAYS(room.host.log, "/player_1 moves faster than net.max_speed");

    // Neither a walk within the limit nor a fall is refused.
    glm::vec3 goal{0};
    room.until([&] {
        player.set("position", goal += glm::vec3{2.9F / 60, -1, 0});
        return goal.x > 12;
    });
    CHECK(room.until([&] { return room.host.position("/player_1") == goal; }));

    // A run at twice the limit is.
    CHECK(room.until([&] {
        player.set("position.x", client.position("/player_1").x + (6.0F / 60));
        return client.position("/player_1").x < std::exchange(goal, client.position("/player_1")).x;
    }));
    hosts.check(room.registry);
}

TEST_CASE("a paused host admits and informs its clients, and they pause with it") {
    Room room{workshop()};
    Play& early = room.join();
    room.host.world.pause();
    room.host.at("/seats").send(Count{3});
    room.host.at("/far").set("position", glm::vec3{7, 0, 0});
    for (Play* client : {&early, &room.join()}) {
        CHECK(room.agrees(*client, "/seats", "Counter.value"));
        CHECK(room.agrees(*client, "/far", "position"));
        CHECK(client->world.paused());
    }
    CHECK(room.host.at("/seats").value("Counter.value") == Value{3});
    tell_world(early, Pause{});
    early.steps(1);
    CHECK(early.world.paused());
    room.host.world.pause(false);
    CHECK(room.until([&] { return !early.world.paused(); }));
    room.host.world.pause();
    REQUIRE(room.until([&] { return early.world.paused(); }));
    room.host.world.subsystem<Net>().leave();
    CHECK(room.until([&] { return !early.world.paused(); }));
}

TEST_CASE("clients follow the host to another scene, and a late one comes straight there") {
    Room room{workshop(), with_net(), next_level};
    Recorded hosts{room.host};
    Play& early = room.add_client();
    Recorded earlys{early};
    REQUIRE(room.until([&] { return early.world.find("/player_1").alive(); }));
    tell_world(early, LoadScene{{early.path() / "next.json"}});
    early.steps(2);
    CHECK(early.world.find("/cup"));
    CHECK_SAYS(std::exchange(early.log, {}), "loading is left to the host");

    tell_world(room.host, LoadScene{});
    room.host.steps(1);
    tell_world(room.host, LoadScene{{room.host.path() / "next.json"}});
    room.host.steps(2);
    room.host.world.post(cave_of(room.host).children().at(0), Damage{5});
    room.host.world.post(cave_of(room.host).children().at(0), Set{"scale", 2});
    Play& late = room.add_client();
    for (Play* client : {&early, &late}) {
        REQUIRE(room.until([&] { return client->world.find("/player_2").has("Weapon"); }));
        REQUIRE(room.agrees(*client, "/people", "Counter.value"));
        const std::vector<Actor> beasts = cave_of(*client).children();
        REQUIRE(beasts.size() == 1);
        CHECK(beasts[0].find("tail"));
        CHECK(beasts[0].value("Health.current") == Value{95});
        CHECK(client->world.roots().size() == 5);
        CHECK(client->log == "");
    }
    CHECK(early.at("/player_1").get<Replicated>()->is_mine());
    CHECK(room.host.at("/people").value("Counter.value") == Value{3});
    hosts.check(room.registry);
    earlys.check(room.registry);
}

TEST_CASE("a client whose copy of the next scene differs, or is missing, is told so") {
    Room room{workshop(), with_net(), next_level};
    Play& client = room.join();
    const char* reason = "the scene differs";
    SUBCASE("differs") {
        client.write("next.json", next_level.at("next.json") + "// changed");
    }
    SUBCASE("is missing") {
        std::filesystem::remove(client.path() / "next.json");
        reason = R"(does not have the host's scene, "next.json")";
    }
    tell_world(room.host, LoadScene{{room.host.path() / "next.json"}});
    CHECK(room.until([&] {
        return room.host.log.find(reason) != std::string::npos &&
               client.log.find(reason) != std::string::npos;
    }));
    CHECK(room.until([&] { return !room.host.world.find("/player_1"); }));
}

TEST_CASE("clients follow the host into a save, and have the players that they had in it") {
    Room room{workshop()};
    Recorded hosts{room.host};
    Play& first = room.join();
    Play& leaver = room.join();
    first.at("/player_1").set("position", glm::vec3{4, 0, 0});
    REQUIRE(room.agrees(first, "/player_1", "position"));
    room.host.world.post(room.host.at("/player_1"), Damage{30});
    const AssetPath slot{room.host.path() / "slot"};
    tell_world(room.host, SaveGame{slot});
    room.host.steps(1);

    leaver.world.subsystem<Net>().leave();
    Play& newcomer = room.join();
    room.host.world.post(room.host.at("/cup"), Destroy{});
    room.host.world.post(room.host.at("/player_1"), Damage{30});
    first.at("/player_1").set("position", glm::vec3{8, 0, 0});
    REQUIRE(room.until([&] { return !first.world.find("/cup"); }));
    tell_world(room.host, LoadGame{slot});
    // These poses are on their way as the host loads.
    room.host.steps(1);
    first.at("/player_1").set("position", glm::vec3{9, 0, 0});
    first.steps(6);
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    for (Play* client : {&first, &newcomer}) {
        REQUIRE(room.until(
            [&] { return client->world.find("/cup") && client->world.find("/player_3"); }));
        CHECK(client->at("/player_1").value("Health.current") == Value{70});
        CHECK(client->position("/player_1") == glm::vec3{4, 0, 0});
        CHECK(!client->world.find("/player_2"));
        CHECK(client->log == "");
    }
    first.at("/player_1").set("position", glm::vec3{1, 0, 0});
    CHECK(room.until([&] { return newcomer.position("/player_1") == glm::vec3{1, 0, 0}; }));
    hosts.check(room.registry);
}

TEST_CASE("a spectator has no player, sees everything, and flies or takes each player's view") {
    Room room{workshop(R"("radius": 1, )")};
    Play& player = room.join();
    const Probe<PeerJoined> players{room.host.at("/cup")};
    const Probe<net::SpectatorJoined> joined{player.at("/cup")};
    Play& watcher = room.join({.spectator = true});
    watcher.steps(2);
    CHECK(!room.host.world.find("/player_2"));
    CHECK(room.until([&] { return joined.size() == 1; }));
    CHECK(players.empty());
    CHECK(watcher.at("/far").value("visible").is_null());
    CHECK(watcher.at("/spectator").get<Camera>()->enabled);

    const auto tap = [&watcher](Button key) {
        for (const bool pressed : {true, false}) {
            watcher.world.post(watcher.world.find("@input"), InputButton{key, pressed});
            watcher.steps(3);
        }
    };
    const glm::vec3 start = watcher.position("/spectator");
    tap(Button::w);
    CHECK(watcher.position("/spectator").z < start.z);
    player.at("/player_1").set("position", glm::vec3{3, 0, 0});
    for (const char* head : {"/player_0/head", "/player_1/head"}) {
        tap(Button::tab);
        CHECK(room.until(
            [&] { return near(watcher.position("/spectator"), room.host.position(head)); }));
    }
    tap(Button::tab);
    CHECK(!watcher.world.subsystem<Net>().watching);

    watcher.at("/seats").send(Count{1});
    player.at("/seats").send(Count{2});
    CHECK(room.until([&] { return room.host.at("/seats").value("Counter.value") == Value{2}; }));
    CHECK(watcher.log == "");

    room.host.world.subsystem<Net>().spectators = false;
    Play& refused = room.add_client({.spectator = true});
    CHECK(
        room.until([&] { return refused.log.find("admits no spectators") != std::string::npos; }));
    refused.steps(1);
    CHECK(refused.world.subsystem<Net>().role() == NetRole::alone);
}

}  // namespace troupe::test
