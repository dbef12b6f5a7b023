#pragma once

#include "support/play.hpp"

#include <troupe/behaviours/replicated.hpp>
#include <troupe/net/net.hpp>

#include <cctype>
#include <chrono>
#include <deque>
#include <thread>

namespace troupe::test {

inline Registry with_net() {
    Registry registry = stock_registry();
    add_net(registry);
    return registry;
}

/// A host and its clients, as worlds of one process that talk over loopback.
struct Room {
    explicit Room(std::string text, const Registry& types = with_net(), Files others = {})
        : scene{std::move(text)}, registry{types}, files{std::move(others)} {}

    /// It has begun to join, and no more.
    Play& add_client(NetOptions options = {}) {
        Play& client = clients.emplace_back(scene, registry, files);
        options.port = options.port == 0 ? port : options.port;
        client.world.subsystem<Net>().join(options);
        return client;
    }

    Play& join(const NetOptions& options = {}) {
        Play& client = add_client(options);
        const Probe<Joined> joined{client.world.spawn()};
        REQUIRE(until([&joined] { return joined.size() == 1; }));
        return client;
    }

    /// Steps until the client's value equals the host's.
    bool agrees(Play& client, std::string_view path, std::string_view property) {
        return until([&] {
            const Actor own = client.world.find(path);
            const std::string_view type = property.substr(0, property.rfind('.'));
            const bool names_a_type = std::isupper(property.front()) != 0;
            return own && (!names_a_type || own.has(type)) &&
                   own.value(property) == host.at(path).value(property);
        });
    }

    /// Steps them all until it holds. It gives up only after far longer than any machine needs.
    bool until(const std::function<bool()>& holds) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (!holds()) {
            if (std::chrono::steady_clock::now() > deadline) {
                MESSAGE("the host's log: ", host.log);
                for (const Play& client : clients) {
                    MESSAGE("a client's log: ", client.log);
                }
                return false;
            }
            host.steps(1);
            for (Play& client : clients) {
                client.steps(1);
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        }
        return true;
    }

    std::string scene;
    Registry registry;
    Files files;
    Play host{scene, registry, files};
    std::uint16_t port = host.world.subsystem<Net>().host({});
    std::deque<Play> clients;
};

}  // namespace troupe::test
