// Times each step while a region's actors stream in, with real time passing as it does in a window.

#include "stream.hpp"
#include "os/forked_process.hpp"
#include "temporary_file.hpp"

#include <troupe/behaviours/region.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace troupe::benchmark {
namespace {

using Clock = std::chrono::steady_clock;

struct Stalls {
    double in = 0;
    double out = 0;
    double back = 0;
};

void write_region(std::ostream& out, std::size_t actors) {
    out << R"({"actors": [)";
    for (std::size_t index = 0; index < actors; ++index) {
        out << fmt::format(R"({{"name": "rock{}", "position": [{}, 0, {}], "tags": ["rock"], )"
                           R"("behaviours": ["Visual", {{"type": "Health", "max": 50}}]}},)",
                           index, index % 316, index / 316);
    }
    out << "]}";
}

double timed_step(World& world) {
    const Clock::time_point start = Clock::now();
    world.step();
    return std::chrono::duration<double, std::nano>{Clock::now() - start}.count();
}

/// Steps until the world has that many actors. Returns how much the longest step exceeded `usual`.
double stall_until(World& world, std::uint64_t actors, double usual) {
    double longest = 0;
    // Run a few more steps, to include the work that is deferred until after the last actor.
    for (int after = 0; after < 5; after += world.statistics().actors == actors ? 1 : 0) {
        longest = std::max(longest, timed_step(world));
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        if (world.statistics().errors > 0) {
            throw Error{"the region did not load"};
        }
    }
    return longest - usual;
}

Stalls one_round(const std::string& file, std::size_t actors) {
    World world{stock_registry()};
    const Actor walker = world.spawn({.position = glm::vec3{1000}});
    Region& region = *world.spawn<Region>().get<Region>();
    region.file = {file};
    region.target = walker;
    std::array<double, 21> idle{};
    std::ranges::generate(idle, [&] { return timed_step(world); });
    std::ranges::sort(idle);
    const auto walk = [&](float to, std::uint64_t present) {
        walker.set("position", glm::vec3{to});
        return stall_until(world, present + 2, idle[idle.size() / 2]);
    };
    return {.in = walk(0, actors), .out = walk(1000, 0), .back = walk(0, actors)};
}

Stalls best_of(std::size_t actors, unsigned rounds) {
    const TemporaryFile file{[actors](std::ostream& out) { write_region(out, actors); }};
    Stalls best = one_round(file.path(), actors);
    for (unsigned round = 1; round < rounds; ++round) {
        const Stalls next = one_round(file.path(), actors);
        best = {std::min(best.in, next.in), std::min(best.out, next.out),
                std::min(best.back, next.back)};
    }
    return best;
}

}  // namespace

std::vector<Result> stream(std::size_t actors, unsigned rounds) {
    const auto start = [&] {
        return [best = best_of(actors, rounds)](unsigned question) {
            return std::array{best.in, best.out, best.back}.at(question);
        };
    };
    os::ForkedProcess child{"stream", start};
    const std::string unit = "ns by which the longest step exceeds a usual one";
    return {{"stream_in", unit, {{"troupe", child.ask(0)}}},
            {"stream_out", unit, {{"troupe", child.ask(1)}}},
            {"stream_back", unit, {{"troupe", child.ask(2)}}}};
}

}  // namespace troupe::benchmark
