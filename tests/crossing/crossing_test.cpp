// Everything works with everything: each registered type, and random mixtures of them, give the
// same result in every way of running a world. A new type needs nothing added here.

#include "crossing/exceptions.hpp"

#include <troupe/core/ignore_pause.hpp>
#include <troupe/scene/save.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

namespace troupe::test {
namespace {

const KnownException* exception_for(const std::set<std::string>& types, Way way) {
    const auto found = std::ranges::find_if(known_exceptions, [&](const KnownException& each) {
        return each.way == way && types.contains(std::string{each.type});
    });
    return found == known_exceptions.end() ? nullptr : &*found;
}

/// Several of the type, so that each lane has some and their cues fall in different steps.
Plot plot_with(const Sketch& sketch, Random& random) {
    Plot plot;
    for (int copy = 0; copy < 4; ++copy) {
        plot.add(sketch, random);
    }
    return plot;
}

TEST_CASE("every type gives the same result in every way") {
    REQUIRE(sketches().size() == every_type().behaviours().size());
    std::map<const KnownException*, bool> needed;
    for (const Sketch& sketch : sketches()) {
        for (const auto& [way, words] : every_way) {
            Random random{7};
            const Plot plot = plot_with(sketch, random);
            const std::string found = difference(plot, way, random);
            const std::string what = sketch.type->name + ' ' + words;
            INFO(what, "\n", plot.roots.front());
            if (const KnownException* known = exception_for(plot.types, way)) {
                needed[known] = needed[known] || !found.empty();
            } else {
                CHECK(found == "");
            }
        }
    }
    for (const auto& entry : needed) {
        INFO(std::string{entry.first->type}, ": ", std::string{entry.first->reason});
        CHECK(entry.second);
    }
}

TEST_CASE("random worlds that mix all types give the same result in every way") {
    for (const auto& [way, words] : every_way) {
        std::vector<Sketch> among = sketches();
        std::erase_if(among, [way = way](const Sketch& sketch) {
            return exception_for(sketch.types, way) != nullptr;
        });
        for (std::uint64_t seed = 1; seed <= 24; ++seed) {
            Random random{seed};
            const Plot plot = random_plot(among, random);
            const std::string what = "seed " + std::to_string(seed) + ' ' + words;
            INFO(what);
            CHECK(difference(plot, way, random) == "");
        }
    }
}

TEST_CASE("every type still names an actor that has been away") {
    for (const Sketch& sketch : sketches()) {
        if (!sketch.type->subsystem) {
            CHECK(loss_while_away(sketch) == "");
        }
    }
}

TEST_CASE("every type can be under IgnorePause in a pause, and through a save of that") {
    GameFolder folder;
    for (const Sketch& sketch : sketches()) {
        Random random{3};
        const Plot plot = plot_with(sketch, random);
        const std::string file = folder.write("scene.json", plot.scene(plot.actors(2)));
        const std::string slot = folder.write("slot", "");
        INFO(plot.roots.front());
        World world{every_type()};
        load_scene(world, file);
        world.step();
        for (const Actor root : world.roots()) {
            root.add<IgnorePause>();
        }
        world.pause();
        world.advance(0.2);
        save_game(world, slot);
        World loaded{every_type()};
        load_game(loaded, slot);
        for (int step = 0; step < 12; ++step) {
            world.pause(step < 8);
            loaded.pause(step < 8);
            world.step();
            loaded.step();
        }
        CHECK(loaded.hash() == world.hash());
        CHECK(world.statistics().errors == 0);
    }
}

TEST_CASE("check reports every type that would fail in its first steps") {
    GameFolder folder;
    for (const Sketch& whole : sketches()) {
        for (const Sketch& sketch : {whole, Sketch{.type = whole.type},
                                     Sketch{.type = whole.type, .members = whole.members}}) {
            Random random{1};
            Plot plot;
            plot.add(sketch, random);
            const std::string file = folder.write("scene.json", plot.scene(plot.actors(1)));
            INFO(plot.roots.front());
            if (std::ranges::count(check_scene(every_type(), file), Severity::error,
                                   &Fault::severity) == 0) {
                CHECK(errors_of_running(file) == "");
            }
        }
    }
}

}  // namespace
}  // namespace troupe::test
