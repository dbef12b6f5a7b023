#include "measure.hpp"
#include "stream.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

namespace troupe::benchmark {
namespace {

void report(const Workload& workload, const std::vector<double>& times, std::string_view unit) {
    fmt::print("\n{:<16}{}\n", workload.name, unit);
    for (std::size_t i = 0; i < times.size(); ++i) {
        fmt::print("  {:<14}{:8.2f}{:8.2f}x\n", workload.entrants[i].name, times[i],
                   times[i] / times[0]);
    }
}

/// It has half as many actors as the others, and is timed by the whole step.
void report_swarm(std::size_t actors, unsigned rounds) {
    const std::size_t birds = (actors + 1) / 2;
    const Workload workload = swarm();
    std::vector<double> times = measure(workload, birds, rounds);
    for (double& time : times) {
        time *= static_cast<double>(birds) / 1e6;
    }
    report(workload, times, fmt::format("ms per step of {} actors", birds));
}

int run(int argc, char** argv) {
    std::size_t actors = 100'000;
    unsigned rounds = 15;
    CLI::App app{"Times Troupe, through its public interface, beside other ways to do the same."};
    app.add_option("--actors", actors, "How many actors each workload has; the swarm has half")
        ->check(CLI::Range(1, 4'000'000))
        ->capture_default_str();
    app.add_option("--rounds", rounds, "How many rounds to take the best of")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }

    fmt::print("{} actors, best of {} rounds. Ratios are times over the first.\n", actors, rounds);
    for (const Workload& workload : {propagate_all(), send(), update()}) {
        report(workload, measure(workload, actors, rounds), "ns per " + workload.item);
    }
    report_swarm(actors, rounds);
    const Stalls stalls = stream(actors, std::min(rounds, 3U));
    fmt::print(
        "\nstream          ms by which the longest step exceeds a usual one\n"
        "  first load    {:8.2f}\n  unload        {:8.2f}\n  return        {:8.2f}\n",
        stalls.in, stalls.out, stalls.back);
    return 0;
}

}  // namespace
}  // namespace troupe::benchmark

int main(int argc, char** argv) {
    try {
        return troupe::benchmark::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "troupe-bench: %s\n", error.what());
        return 1;
    }
}
