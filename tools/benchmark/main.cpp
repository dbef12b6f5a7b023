#include "draw.hpp"
#include "editing.hpp"
#include "measure.hpp"
#include "memory.hpp"
#include "report.hpp"
#include "scripts.hpp"
#include "sharing.hpp"
#include "sparks.hpp"
#include "stream.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cmath>
#include <set>

namespace troupe::benchmark {
namespace {

/// EnTT's default identifiers run out just above this.
constexpr std::size_t most_actors = 1'000'000;
constexpr std::size_t growth_factor = 10;
constexpr std::uint64_t steps_per_hour = 216'000;

struct Options {
    std::size_t actors = 100'000;
    unsigned rounds = 15;
    /// An empty list selects them all.
    std::vector<std::string> workloads{};
    std::vector<std::string> subjects{};
    std::filesystem::path pictures{};
    bool quick = false;
    bool json = false;
    bool growth = false;
    bool no_memory = false;
};

std::vector<Workload> all_workloads() {
    std::vector<Workload> workloads{propagate_all(),
                                    propagate_1pct(),
                                    send(),
                                    send_random(),
                                    send_mixed(),
                                    send_cross_thread(),
                                    update(),
                                    update_replaced(),
                                    update_parallel(),
                                    game_frame(),
                                    spawn(),
                                    spawn_many(),
                                    load(),
                                    baked_model(),
                                    destroy(),
                                    reparent(),
                                    toggle_visibility(),
                                    radius_query(),
                                    draw_list(),
                                    still(),
                                    swarm()};
#ifdef TROUPE_HAS_PHYSICS
    workloads.push_back(bodies());
    std::ranges::move(physics_lifetimes(), std::back_inserter(workloads));
#endif
#ifdef TROUPE_HAS_SCRIPT
    workloads.push_back(script_update());
#endif
#ifdef TROUPE_HAS_PARTICLES
    workloads.push_back(particles());
#endif
#ifdef TROUPE_HAS_NAVIGATION
    workloads.push_back(crowd());
#endif
    return workloads;
}

bool among(const std::vector<std::string>& names, const std::string& name) {
    return names.empty() || std::ranges::find(names, name) != names.end();
}

std::vector<Workload> chosen_workloads(const Options& options) {
    std::vector<Workload> workloads = all_workloads();
    for (Workload& workload : workloads) {
        std::erase_if(workload.entrants, [&](const Entrant& entrant) {
            return !among(options.subjects, entrant.name);
        });
    }
    std::erase_if(workloads, [&](const Workload& workload) {
        return workload.entrants.empty() || !among(options.workloads, workload.name);
    });
    return workloads;
}

void declare(CLI::App& app, Options& options) {
    std::vector<std::string> workloads;
    std::set<std::string> subjects;
    for (const Workload& workload : all_workloads()) {
        workloads.push_back(workload.name);
        for (const Entrant& entrant : workload.entrants) {
            subjects.insert(entrant.name);
        }
    }
    workloads.insert(workloads.end(),
                     {"stream", "edit", "seek", "draw", "draw_characters", "draw_stereo"});
#ifdef TROUPE_HAS_SCRIPT
    workloads.emplace_back("script_pause");
#endif
#ifdef TROUPE_DRAWS_PARTICLES
    workloads.emplace_back("draw_particles");
#endif
#ifdef TROUPE_DRAWS_PANELS
    workloads.emplace_back("draw_panel");
#endif
#ifdef TROUPE_HAS_NET
    workloads.emplace_back("sharing");
#endif
    app.add_option(
           "workloads", options.workloads,
           "Run only these; by default all but draw_characters, draw_stereo, seek and sharing")
        ->check(CLI::IsMember(workloads));
    app.add_option("--subjects", options.subjects, "Run only these subjects, as in troupe,entt")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(subjects));
    app.add_option("--actors", options.actors,
                   "How many actors; the swarm has half, bodies a fiftieth, and the crowd a 200th")
        ->check(CLI::Range(std::size_t{2}, most_actors))
        ->capture_default_str();
    app.add_option("--rounds", options.rounds, "How many rounds to take the best of")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    app.add_option("--pictures", options.pictures, "Keep the last frames drawn in this folder")
        ->check(CLI::ExistingDirectory);
    app.add_flag("--quick", options.quick, "Three rounds")->excludes("--rounds");
    app.add_flag("--json", options.json, "Print nanoseconds as JSON; tables go to standard error");
    app.add_flag("--growth", options.growth, "Run again with ten times the actors, and compare");
    app.add_flag("--no-memory", options.no_memory, "Measure only times");
}

void show(const Options& options, const std::string& text) {
    std::FILE* out = options.json ? stderr : stdout;
    std::fputs(text.c_str(), out);
    std::fflush(out);
}

template <class Report>
void time_each(const Options& options, std::size_t actors, unsigned rounds, Report report) {
    for (const Workload& workload : chosen_workloads(options)) {
        report(measure(workload, actors, rounds));
    }
    const bool troupe = among(options.subjects, "troupe");
    if (among(options.workloads, "stream") && troupe) {
        std::ranges::for_each(stream(actors, options.quick ? 1 : std::min(rounds, 3U)), report);
    }
    if (among(options.workloads, "edit") && troupe) {
        std::ranges::for_each(edit(actors, rounds), report);
    }
    // It plays an hour of the arena first, which takes minutes, so it runs only when it is named.
    if (!options.workloads.empty() && among(options.workloads, "seek") && troupe) {
        std::ranges::for_each(
            seek(std::max<std::uint64_t>(steps_per_hour * actors / Options{}.actors, 1), rounds),
            report);
    }
#ifdef TROUPE_HAS_SCRIPT
    if (among(options.workloads, "script_pause") && troupe) {
        report(script_pause(std::max<std::size_t>(actors / 10, 1), rounds));
    }
#endif
    const DrawOptions drawing{actors, rounds, troupe, among(options.subjects, "osg"),
                              options.pictures};
    if (among(options.workloads, "draw") && (drawing.troupe || drawing.osg)) {
        std::ranges::for_each(draw(drawing), report);
    }
#ifdef TROUPE_DRAWS_PARTICLES
    if (among(options.workloads, "draw_particles") && troupe) {
        std::ranges::for_each(draw_particles(actors, rounds), report);
    }
#endif
#ifdef TROUPE_DRAWS_PANELS
    if (among(options.workloads, "draw_panel") && troupe) {
        std::ranges::for_each(draw_panel(actors, rounds), report);
    }
#endif
    // Without a GPU these two workloads take minutes, so they run only when they are named.
    if (!options.workloads.empty() && among(options.workloads, "draw_characters") && troupe) {
        std::ranges::for_each(draw_characters(drawing), report);
    }
    if (!options.workloads.empty() && among(options.workloads, "draw_stereo") && troupe) {
        std::ranges::for_each(draw_stereo(drawing), report);
    }
#ifdef TROUPE_HAS_NET
    // This workload opens sockets, so it too runs only when it is named.
    if (!options.workloads.empty() && among(options.workloads, "sharing") && troupe) {
        std::ranges::for_each(sharing(std::max<std::size_t>(actors / 10, 2), std::min(rounds, 3U)),
                              report);
    }
#endif
}

void add_growth(const Options& options, std::vector<Result>& results) {
    const std::size_t actors = options.actors * growth_factor;
    const unsigned rounds = std::min(options.rounds, 3U);
    show(options, fmt::format("\nFrom {} to {} actors, best of {} rounds. Per item, n log n grows "
                              "{:.2f}x and n squared {}x.\nOutgrowing a cache adds to that, as the "
                              "other subjects show.\n",
                              options.actors, actors, rounds,
                              std::log(actors) / std::log(options.actors), growth_factor));
    std::size_t small = 0;
    time_each(options, actors, rounds, [&](Result large) {
        show(options, growth_of(results[small++], large));
        large.name += fmt::format("_{}", actors);
        results.push_back(std::move(large));
    });
}

void run(const Options& options) {
    show(options, fmt::format("{} actors, best of {} rounds. Ratios are over Troupe's figure, so "
                              "above 1 Troupe is ahead.\n",
                              options.actors, options.rounds));
    for (const Workload& workload : chosen_workloads(options)) {
        if (workload.memory != Memory::none && !options.no_memory) {
            show(options, table_of(measure_memory(workload, options.actors)));
        }
    }
    std::vector<Result> results;
    time_each(options, options.actors, options.rounds, [&](Result result) {
        show(options, table_of(result));
        results.push_back(std::move(result));
    });
    if (options.growth) {
        add_growth(options, results);
    }
    if (options.json) {
        std::fputs(json_of(results).c_str(), stdout);
    }
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app{"Times Troupe, through its public interface, beside other ways to do the same."};
    declare(app, options);
    try {
        app.parse(argc, argv);
        if (options.growth && options.actors * growth_factor > most_actors) {
            throw CLI::ValidationError{"--growth takes at most 100000 --actors"};
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (options.quick) {
        options.rounds = 3;
    }
    run(options);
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
