#include "ext/oven.hpp"
#include "net/room.hpp"

#include <doctest/doctest.h>

namespace troupe::test {

TEST_CASE("a dynamic behaviour is replicated, and a dynamic message can be remote") {
    const auto joins = [](Play& play) {
        add_kitchen(play.world);
        load_scene(play.world, play.write("kitchen.json", R"({
            "subsystems": {"net": {"remote": ["Heat"]}},
            "actors": [{"name": "oven",
                        "behaviours": [{"type": "Replicated", "open": true}, "Oven"]}]})")
                                   .string());
    };
    // The network has started before the types join.
    const std::string empty = R"({"subsystems": {"net": {}}})";
    Play host{empty, with_net()};
    Play client{empty, with_net()};
    joins(host);
    joins(client);
    client.world.subsystem<Net>().join({.port = host.world.subsystem<Net>().host({})});
    const auto client_sees = [&](const char* property, double degrees) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (client.at("/oven").value(property) != Value{degrees} &&
               std::chrono::steady_clock::now() < deadline) {
            host.steps(1);
            client.steps(1);
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        }
        return client.at("/oven").value(property) == Value{degrees};
    };
    host.at("/oven").send(host.world.message("Heat", Value::Map{{"amount", 5}}));
    REQUIRE(client_sees("Oven.degrees", 25));
    client.at("/oven").send(client.world.message("Heat", Value::Map{{"amount", 10}}));
    CHECK(client_sees("Oven.degrees", 35));
    CHECK(host.at("/oven").value("Oven.degrees") == Value{35});

    // The peers need not replace it in the same step.
    ext::add_type(host.world, oven().state("aside", meta::Kind::real, 0, {.replicated = true}));
    host.at("/oven").send(host.world.message("Heat"));
    CHECK(client_sees("Oven.degrees", 36));
}

}  // namespace troupe::test
