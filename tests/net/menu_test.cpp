// A scene hosts and joins from its own menu, if it is allowed to.

#include "room.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

const std::string title = R"({"subsystems": {"net": {"player": "guest"}},
  "prefabs": {"guest": {"behaviours": ["Replicated"]}},
  "actors": [{"name": "menu", "wires": [
    {"on": "Hosting", "to": "@world", "send": "LoadScene", "with": {"file": "level.json"}},
    {"on": "Fire", "to": "@net", "send": "Host", "with": {"port": 0, "address": "127.0.0.1"}}]}]})";

const Files level{
    {"level.json", R"({"actors": [{"name": "level", "behaviours": ["Replicated", "Weapon"]},
  {"name": "exit", "wires": [{"on": "Count", "to": "@net", "send": "Leave"},
    {"on": "Count", "to": "@world", "send": "LoadScene", "with": {"file": "scene.json"}}]}]})"}};

/// Its host is not hosting yet.
struct Arcade : Room {
    Arcade() : Room{"{}"} {}

    Play& add_peer(const NetPermissions& permissions = {.sockets = true}) {
        Play& peer = clients.emplace_back(title, registry, level);
        peer.world.subsystem<Net>().allow(permissions);
        return peer;
    }

    /// Returns the port.
    std::uint16_t start_hosting(Play& peer) {
        const Probe<net::Hosting> hosting{peer.at("/menu")};
        peer.world.post(peer.at("/menu"), peer.world.message("Fire"));
        REQUIRE(until([&] { return hosting.size() == 1; }));
        return hosting[0].port;
    }

    static void ask(Play& peer, const auto& request) {
        peer.world.post(peer.world.find("@net"), request);
    }

    std::string failure_of(Play& peer, const net::Join& request) {
        const Probe<HostLost> lost{peer.at("/menu")};
        ask(peer, request);
        REQUIRE(until([&] { return lost.size() == 1; }));
        peer.steps(2);
        return lost[0].reason;
    }
};

std::string loopback(std::uint16_t port) {
    return "127.0.0.1:" + std::to_string(port);
}

}  // namespace

TEST_CASE("a scene opens no socket unless it is allowed to, and is told why") {
    Arcade arcade;
    Play& peer = arcade.add_peer({});
    const Probe<net::HostFailed> failed{peer.at("/menu")};
    Arcade::ask(peer, net::Host{0, "127.0.0.1"});
    peer.steps(3);
    REQUIRE(failed.size() == 1);
    CHECK_SAYS(failed[0].reason, "--allow-network");
    CHECK_SAYS(arcade.failure_of(peer, {loopback(arcade.port)}), "--allow-network");
    CHECK(peer.world.subsystem<Net>().role() == NetRole::alone);
    CHECK(peer.world.subsystem<Net>().bytes_sent() == 0);
    CHECK(arcade.host.log == "");
}

TEST_CASE("a menu joins at the second try, follows the host, leaves, and then hosts") {
    Arcade arcade;
    Play& host = arcade.add_peer({.sockets = true, .secret = "sesame"});
    Play& guest = arcade.add_peer();
    for (Play* peer : {&host, &guest}) {
        start_recording(peer->world, peer->path() / "run.jsonl");
    }
    const std::string address = loopback(arcade.start_hosting(host));

    for (const char* mistyped : {"", ":7777", "127.0.0.1:", "127.0.0.1:x", "127.0.0.1:70000"}) {
        CHECK_SAYS(arcade.failure_of(guest, {mistyped}), "is not an address such as");
    }
    CHECK_SAYS(arcade.failure_of(guest, {address, "barley"}), "the join secret is wrong");
    CHECK(guest.world.subsystem<Net>().role() == NetRole::alone);
    CHECK(guest.at("/player_0").get<Replicated>()->is_mine());

    Arcade::ask(guest, net::Join{' ' + address + ' ', "sesame"});
    host.world.post(host.at("/level"), host.world.message("Fire"));
    REQUIRE(arcade.until([&] {
        return guest.world.find("/level") && guest.at("/level").value("Weapon.shots") == Value{1};
    }));

    guest.world.post(guest.at("/exit"), guest.world.message("Count"));
    REQUIRE(
        arcade.until([&] { return guest.world.find("/menu") && guest.world.find("/player_0"); }));
    CHECK(arcade.start_hosting(guest) != 0);

    for (Play* peer : {&host, &guest}) {
        CHECK(peer->world.statistics().errors == 0);
        stop_recording(peer->world);
        CHECK(ext::read_file(peer->path() / "run.jsonl").find("sesame") == std::string::npos);
        World again{arcade.registry, {.log = [](Severity, std::string_view) {}}};
        load_scene(again, peer->path() / "scene.json");
        for (auto left = play_inputs(again, peer->path() / "run.jsonl"); left > 0; --left) {
            again.step();
        }
        CHECK(again.hash() == peer->world.hash());
        CHECK(again.statistics().errors == 0);
    }
}

TEST_CASE("a menu that asks for a port that is taken is told, and may ask again") {
    Arcade arcade;
    Play& peer = arcade.add_peer();
    const Probe<net::HostFailed> failed{peer.at("/menu")};
    Arcade::ask(peer, net::Host{arcade.port, "127.0.0.1"});
    REQUIRE(arcade.until([&] { return failed.size() == 1; }));
    CHECK_SAYS(failed[0].reason, "is the port taken");
    CHECK(arcade.start_hosting(peer) != 0);
}

}  // namespace troupe::test
