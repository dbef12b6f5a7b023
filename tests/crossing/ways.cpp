#include "crossing/ways.hpp"

#include "crossing/sharing.hpp"
#include "scene/create/scene_state.hpp"

#include <troupe/app/run.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/scene/dump.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <sstream>

namespace troupe::test {
namespace {

constexpr std::size_t lanes = 3;

struct Run {
    explicit Run(const std::filesystem::path& file, unsigned threads = 1)
        : world{compiled_types(),
                {.threads = threads, .log = [this](Severity severity, std::string_view text) {
                     errors += severity == Severity::error ? std::string{text} + '\n' : "";
                 }}} {
        // As a headless run does, so that a region's file comes in the same step each time.
        scene::scene_state(world).waits_for_files = true;
        load_scene(world, file.string());
    }

    void steps(int count) {
        for (; count > 0; --count) {
            world.step();
        }
    }

    /// The lines of its dump that begin so, the hash last.
    std::vector<std::string> dump(std::string_view start = {}) {
        std::stringstream text;
        write_dump(world, text);
        std::vector<std::string> lines;
        for (std::string line; std::getline(text, line);) {
            if (line.find(start) != std::string::npos) {
                lines.insert(lines.begin(), line);
            }
        }
        return lines;
    }

    std::string errors;
    World world;
};

std::string first_difference(const std::vector<std::string>& a, const std::vector<std::string>& b) {
    REQUIRE_FALSE(a.empty());
    const auto [left, right] = std::ranges::mismatch(a, b);
    return a == b ? ""
                  : fmt::format("{}\nagainst\n{}", left == a.end() ? "nothing" : *left,
                                right == b.end() ? "nothing" : *right);
}

class Crossing {
public:
    Crossing(const Plot& plot, Random& random)
        : plot_{plot},
          cut_{2 * static_cast<int>(random.integer(1, (Plot::steps / 2) - 2))},
          scene_{folder_.write("scene.json", plot.scene(plot.actors(lanes)))} {}

    std::string on_threads() {
        Run one{scene_};
        Run many{scene_, 8};
        play(one, 0, Plot::steps);
        play(many, 0, Plot::steps);
        return first_difference(one.dump(), many.dump());
    }

    std::string through_replay() {
        const std::string recording = (folder_.path() / "run.jsonl").string();
        Run first{scene_};
        start_recording(first.world, recording);
        play(first, 0, Plot::steps);
        stop_recording(first.world);
        Run second{scene_, 2};
        second.steps(static_cast<int>(play_inputs(second.world, recording)));
        return second.world.quitting() ? second.errors
                                       : first_difference(first.dump(), second.dump());
    }

    std::string through_save() {
        Run whole{scene_};
        play(whole, 0, Plot::steps);
        Run first{scene_};
        play(first, 0, cut_);
        save_game(first.world, (folder_.path() / "slot").string());
        Run second{folder_.path() / "slot"};
        play(second, cut_, Plot::steps);
        return first_difference(whole.dump(), second.dump());
    }

    /// Both runs have the actors awake for as many steps, with the same cues.
    std::string after_round_trip() {
        folder_.write("cast.json", fmt::format(R"({{"actors": [{}]}})", plot_.actors(1)));
        folder_.write("scene.json", plot_.scene(R"({"name": "player", "position": [0, 0, 0]},
            {"name": "r", "behaviours": [{"type": "Region", "file": "cast.json",
                                          "target": "/player", "actors_per_step": 4}]})"));
        Run staying{scene_};
        Run leaving{scene_};
        for (Run* run : {&staying, &leaving}) {
            walk_until<RegionLoaded>(*run, 0);
            play(*run, 0, cut_, "/r");
        }
        walk_until<RegionUnloaded>(leaving, 1000);
        leaving.steps(30);
        walk_until<RegionLoaded>(leaving, 0);
        staying.steps(1);
        for (Run* run : {&staying, &leaving}) {
            play(*run, cut_ + 1, Plot::steps, "/r");
        }
        return first_difference(staying.dump(R"({"path": "/r/)"), leaving.dump(R"({"path": "/r/)"));
    }

    /// Only the actor "other" goes away, and the fields of "it" that name it must still do so.
    std::string fields_that_forget(const meta::BehaviourDescription& type) {
        folder_.write("scene.json", plot_.scene(plot_.actors(1) + R"(
            {"name": "player", "position": [0, 0, 0]},
            {"name": "r", "behaviours": [{"type": "Region", "file": "region.json",
                                          "target": "/player"}]})"));
        Run run{scene_};
        walk_until<RegionLoaded>(run, 0);
        const Actor other = run.world.find("/g0/other");
        other.set_parent(run.world.find("/r"));
        const auto naming = [&, it = run.world.find("/g0/it")] {
            std::vector<std::string> names{type.name};
            for (const meta::Field& field : type.fields) {
                if (it && !field.state && it.value(type.name + '.' + field.name) == Value{other}) {
                    names.push_back(field.name);
                }
            }
            return names;
        };
        const std::vector<std::string> before = naming();
        walk_until<RegionUnloaded>(run, 1000);
        run.steps(2);
        walk_until<RegionLoaded>(run, 0);
        return run.world.find("/g0/it") ? first_difference(before, naming()) + run.errors : "";
    }

    std::string from_bake() {
        // So that the files which only cues name are baked too.
        const std::string named = R"({"name": "files", "behaviours": [
            {"type": "Spawner", "prefab": "thing.json"}]},)";
        folder_.write("all.json", plot_.scene(named + plot_.actors(lanes)));
        Run plain{folder_.path() / "all.json"};
        play(plain, 0, Plot::steps);
        const ScratchFolder elsewhere;
        const std::string from = (folder_.path() / "all.json").string();
        const std::string to = (elsewhere.path() / "out").string();
        const std::array words{"troupe", "bake", from.c_str(), "-o", to.c_str()};
        REQUIRE(run(stock_registry(), words.size(), words.data()) == 0);
        std::filesystem::remove_all(folder_.path());
        std::filesystem::rename(to, folder_.path());
        Run baked{from};
        play(baked, 0, Plot::steps);
        return first_difference(plain.dump(), baked.dump());
    }

private:
    /// Runs the steps after `from`, with their cues.
    void play(Run& run, int from, int to, std::string_view under = {}) {
        std::string lines;
        for (const Cue& cue : plot_.cues) {
            if (cue.step > from && cue.step <= to) {
                lines += cue.line(run.world.steps() + cue.step - from, under);
            }
        }
        play_inputs(run.world, folder_.write("cues.jsonl", lines).string());
        run.steps(to - from);
    }

    template <class Event>
    static void walk_until(Run& run, float x) {
        const Probe<Event> seen{run.world.find("/r")};
        run.world.find("/player").set("position", glm::vec3{x, 0, 0});
        for (int step = 0; seen.empty(); ++step) {
            REQUIRE(step < 1000);
            run.world.step();
        }
    }

    const Plot& plot_;
    int cut_;
    GameFolder folder_;
    std::filesystem::path scene_;
};

}  // namespace

std::string difference(const Plot& plot, Way way, Random& random) {
    Crossing crossing{plot, random};
    switch (way) {
    case Way::threads:
        return crossing.on_threads();
    case Way::replay:
        return crossing.through_replay();
    case Way::save:
        return crossing.through_save();
    case Way::region:
        return crossing.after_round_trip();
    case Way::shared:
        return has_type("net") ? difference_on_clients(plot) : "";
    case Way::bake:
        break;
    }
    return crossing.from_bake();
}

std::string loss_while_away(const Sketch& sketch) {
    Random random{1};
    Plot plot;
    plot.add(sketch, random);
    return Crossing{plot, random}.fields_that_forget(*sketch.type);
}

std::string errors_of_running(const std::string& scene) {
    Run run{scene};
    run.steps(3);
    return run.errors;
}

}  // namespace troupe::test
