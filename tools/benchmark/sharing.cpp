// The clients are whole worlds in this process. They are stepped between the host's steps, and only
// the host's steps are timed.

#include "sharing.hpp"

#include "os/forked_process.hpp"
#include "os/this_process.hpp"
#include "temporary_file.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/net/net.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <deque>
#include <thread>

namespace troupe::benchmark {
namespace {

constexpr std::size_t client_count = 32;
constexpr std::size_t steps_per_update = 3;
constexpr std::size_t updates_per_round = 10;

void write_scene(std::ostream& out, std::size_t actors) {
    out << R"({"troupe": 1, "actors": [)";
    for (std::size_t index = 0; index < actors; ++index) {
        out << R"({"position": [)" << index
            << R"(, 0, 0], "behaviours": ["Replicated", "Health"]},)";
    }
    out << "]}";
}

class HostAndClients {
public:
    struct Cost {
        double step_nanoseconds = 0;
        /// The bytes sent per client and per update.
        double bytes = 0;
    };

    HostAndClients(const std::string& scene, std::size_t clients) {
        load_scene(host_, scene);
        const std::uint16_t port = clients == 0 ? 0 : net_.host({});
        while (clients_.size() < clients) {
            World& client = clients_.emplace_back(registry_, WorldOptions{.threads = 1});
            load_scene(client, scene);
            client.subsystem<Net>().join({.port = port});
            step_all();
        }
        // The last actor moves only here, so a client that shows the move has its whole snapshot.
        actors_ = host_.roots();
        actors_.back().set("position", glm::vec3{-1});
        settle([](World& client) { return client.roots().back(); }, actors_.back());
    }

    HostAndClients(const HostAndClients&) = delete;
    HostAndClients& operator=(const HostAndClients&) = delete;
    ~HostAndClients() { net_.leave(); }

    /// Moves every `stride`th actor in each step. If `stride` is 0, no actor moves.
    Cost run(std::size_t stride) {
        const std::uint64_t sent = net_.bytes_sent();
        constexpr std::size_t steps = steps_per_update * updates_per_round;
        double spent = 0;
        for (std::size_t step = 0; step < steps; ++step) {
            for (std::size_t index = 0; stride > 0 && index < actors_.size(); index += stride) {
                auto& place = *actors_[index].get<Hierarchy>();
                place.set_position(place.position() + glm::vec3{0, 0.01F, 0});
            }
            spent += step_all();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        const auto bytes = static_cast<double>(net_.bytes_sent() - sent);
        settle([](World& client) { return client.roots().front(); }, actors_.front());
        return {spent / steps, bytes / (updates_per_round * client_count)};
    }

private:
    double step_all() {
        const double before = os::thread_nanoseconds();
        host_.step();
        const double spent = os::thread_nanoseconds() - before;
        for (World& client : clients_) {
            client.step();
        }
        return spent;
    }

    /// Steps until every client has the picked actor at exactly the same position as the host has.
    void settle(Actor (*pick)(World&), Actor truth) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
        const auto agrees = [&](World& client) {
            return pick(client).value("position") == truth.value("position");
        };
        while (!std::ranges::all_of(clients_, agrees)) {
            if (std::chrono::steady_clock::now() > deadline) {
                throw std::runtime_error{"the clients did not catch up with the host"};
            }
            step_all();
        }
    }

    static Registry with_net() {
        Registry registry = stock_registry();
        add_net(registry);
        return registry;
    }

    Registry registry_ = with_net();
    World host_{registry_, {.threads = 1}};
    Net& net_ = host_.subsystem<Net>();
    std::vector<Actor> actors_;
    std::deque<World> clients_;
};

std::array<double, 4> measure(std::size_t actors, unsigned rounds) {
    constexpr std::size_t stride = 10;
    const TemporaryFile scene{[actors](std::ostream& out) { write_scene(out, actors); }};
    HostAndClients alone{scene.path(), 0};
    HostAndClients shared{scene.path(), client_count};
    const double movers = std::ceil(static_cast<double>(actors) / stride);
    std::array<double, 4> least{};
    least.fill(std::numeric_limits<double>::max());
    for (unsigned round = 0; round < rounds; ++round) {
        const HostAndClients::Cost moving = shared.run(stride);
        const std::array now{moving.step_nanoseconds, alone.run(stride).step_nanoseconds,
                             moving.bytes / movers,
                             shared.run(0).bytes / static_cast<double>(actors)};
        std::ranges::transform(least, now, least.begin(), std::ranges::min);
    }
    return least;
}

}  // namespace

std::vector<Result> sharing(std::size_t actors, unsigned rounds) {
    os::ForkedProcess child{
        "sharing",
        [&] { return [all = measure(actors, rounds)](unsigned which) { return all.at(which); }; }};
    return {
        {"host_step", "ns per step", {{"troupe", child.ask(0)}, {"limit", child.ask(1)}}},
        {"bytes_moving",
         "bytes per moving actor, client and update",
         {{.subject = "troupe", .value = child.ask(2), .ceiling = 18}}},
        {"bytes_still", "bytes per still actor, client and update", {{"troupe", child.ask(3)}}}};
}

}  // namespace troupe::benchmark
