#include "ext/oven.hpp"
#include "scene/schema.hpp"
#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

using ext::BehaviourBuilder;
using ext::FieldShape;
using meta::Kind;

Registry kitchen_registry() {
    Registry registry = stock_registry();
    add_kitchen(registry);
    return registry;
}

double degrees_in(World& world) {
    return world.find("/oven").value("Oven.degrees").as<double>();
}

std::string refusal_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was refused";
}

}  // namespace

TEST_CASE("a dynamic behaviour and message are loaded from a scene, wired and wrapped") {
    Play play{kitchen, kitchen_registry()};
    CHECK(degrees_in(play.world) == 20);
    play.steps(3);
    CHECK(degrees_in(play.world) == 50);
    CHECK(play.log.empty());
}

TEST_CASE("a dynamic type's fields are hashed and saved, with its timers") {
    Play play{kitchen, kitchen_registry()};
    play.steps(2);
    const std::uint64_t before = play.world.hash();
    play.at("/oven").set("Oven.gain", 3);
    CHECK(play.world.hash() != before);
    ext::send_after(play.at("/oven"), 0.05,
                    play.world.message("Heat", Value::Map{{"amount", 200}}));
    const std::string save = (play.path() / "a.save").string();
    save_game(play.world, save);

    // This world gets the types later, and in another order among the stock ones.
    World other{stock_registry()};
    other.step();
    add_kitchen(other);
    load_game(other, save);
    CHECK(other.hash() == play.world.hash());
    for (int step = 0; step < 5; ++step) {
        other.step();
        play.steps(1);
    }
    CHECK(degrees_in(other) == 40 + (5 * 15) + 300);
    CHECK(other.hash() == play.world.hash());
}

TEST_CASE("a dynamic type is shown in the schema, and checked like any other") {
    const std::string schema = scene::scene_schema(kitchen_registry());
    for (const char* part : {"\"Oven\"", "\"Heat\"", "Multiplies all heat", "Warms an oven."}) {
        CHECK_SAYS(schema, part);
    }
    ScratchFolder folder;
    const auto file = folder.write("a.json", R"({"actors": [{"behaviours": [
        {"type": "Oven", "gain": -1}]}]})");
    const std::vector<Fault> faults = check_scene(kitchen_registry(), file.string());
    REQUIRE(faults.size() == 1);
    CHECK_SAYS(faults[0].text(), R"(2:34: error: "gain" must be at least 0)");
}

TEST_CASE("types join a running world of several lanes, whose recording replays") {
    const auto run = [](unsigned threads, const std::string& recording, bool replays) {
        World world{stock_registry(), {.threads = threads, .on_error = OnError::rethrow}};
        world.spawn({.name = "far", .lane = "east"});
        replays ? static_cast<void>(play_inputs(world, recording))
                : start_recording(world, recording);
        world.step();
        add_kitchen(world);
        const auto spy =
            ext::add_type(world, BehaviourBuilder{"Spy"}
                                     .state("seen", Kind::real)
                                     .on_update([](const ext::Instance& self, float /*dt*/) {
                                         const Actor watched = self.world().find("/oven");
                                         self.set("seen", watched.value("Oven.degrees"));
                                         watched.send(self.world().message("Heat"));
                                     }));
        ext::spawn(world, std::array{&ext::behaviour_named(world, "Oven")}, {.name = "oven"});
        ext::add(world.find("/far"), *spy);
        for (int step = 0; step < 4; ++step) {
            world.step();
        }
        CHECK(world.find("/far").value("Spy.seen") == Value{23});
        stop_recording(world);
        CHECK(world.statistics().errors == 0);
        return world.hash();
    };
    const ScratchFolder folder;
    const std::string recording = (folder.path() / "run.jsonl").string();
    const std::uint64_t recorded = run(1, recording, false);
    CHECK(run(4, recording, true) == recorded);
}

TEST_CASE("every shape of field survives a scene and a save") {
    const auto point = FieldShape::structure(
        ext::MessageBuilder{"Point"}.field("at", FieldShape::vector(2)).field("by", Kind::actor));
    Registry registry = stock_registry();
    ext::add_type(registry, BehaviourBuilder{"Chart"}
                                .property("mode", FieldShape::enumeration({"flat", "steep"}))
                                .property("points", FieldShape::list(point))
                                .property("tints", FieldShape::map(Kind::color))
                                .property("limit", FieldShape::optional(Kind::integer), 4)
                                .property("turn", Kind::quaternion));
    Play play{R"({"actors": [{"name": "chart", "behaviours": [{"type": "Chart", "mode": "steep",
        "points": [{"at": [1, 2], "by": "."}, {}], "tints": {"b": "#f00", "a": "#00f"}}]}]})",
              registry};
    const auto summary = [](const World& world) {
        std::string text;
        for (const char* name : {"mode", "points", "tints", "limit", "turn"}) {
            text += world.find("/chart").value(std::string{"Chart."} + name).text() + ' ';
        }
        return text;
    };
    const std::string expected =
        "steep [{at: [1, 2], by: /chart}, {at: [0, 0], by: null}] "
        "{a: #0000ff, b: #ff0000} 4 [0, 0, 0, 1] ";
    CHECK(summary(play.world) == expected);
    save_game(play.world, (play.path() / "a.save").string());
    World other{registry};
    load_game(other, (play.path() / "a.save").string());
    CHECK(summary(other) == expected);
    CHECK(other.hash() == play.world.hash());
}

TEST_CASE("a dynamic subsystem runs, and takes and sends C++ messages") {
    Play play{R"({"actors": [{"name": "hero", "behaviours": ["Health"]}]})"};
    const auto doom = ext::add_type(
        play.world,
        BehaviourBuilder{"doom"}
            .subsystem([](const ext::Instance& self, Phase phase, float /*dt*/) {
                if (phase == Phase::update) {
                    ext::broadcast(self.world(),
                                   self.world().message("Damage", Value::Map{{"amount", 60}}));
                }
            })
            .state("deaths", Kind::integer)
            .on_start([](const ext::Instance& self) {
                ext::listen(self.behaviour(), self.world().find("/hero"),
                            ext::description_of<Died>());
            })
            .listens("Died", [](const ext::Instance& self, const ext::Fields& /*died*/) {
                self.set("deaths", self.get("deaths").as<int>() + 1);
            }));
    ext::subsystem(play.world, *doom);
    play.steps(1);
    CHECK(play.at("/hero").get<Health>()->current == 40);
    play.steps(1);
    CHECK(play.at("@doom").value("deaths") == Value{1});
}

TEST_CASE("a faulty description is refused, and leaves the world as it was") {
    Play play{kitchen, kitchen_registry()};
    const auto adding = [&play](const auto& type) {
        return refusal_of([&] { ext::add_type(play.world, type); });
    };
    CHECK_SAYS(adding(BehaviourBuilder{"Grill"}.sends("Haet")), R"(did you mean "Heat"?)");
    CHECK_SAYS(adding(oven().needs("Damper")), "needs must not form a cycle");
    CHECK_SAYS(adding(oven().before("Timer").after("Timer")), "must not form a cycle");
    CHECK_SAYS(adding(oven().state("gain", Kind::real)), R"(two fields called "gain")");
    CHECK_SAYS(adding(oven().subsystem()), "between a behaviour and a subsystem");
    CHECK_SAYS(adding(BehaviourBuilder{""}), "has no name");
    CHECK_SAYS(refusal_of([] { oven().state("door", Kind::boolean, "open"); }), "true or false");
    CHECK_SAYS(refusal_of([] { oven().state("trays", Kind::list); }), "needs more detail");
    play.steps(1);
    CHECK(degrees_in(play.world) == 30);
    CHECK(!play.at("/oven").has("Grill"));
}

TEST_CASE("a type cannot join during a step") {
    Play play{"{}"};
    const auto eager = ext::add_type(
        play.world, BehaviourBuilder{"Eager"}.on_update([](const ext::Instance& self, float) {
            ext::add_type(self.world(), heat_message());
        }));
    ext::add(play.world.spawn(), *eager);
    play.steps(1);
    CHECK_SAYS(play.log, "add_type cannot be called from one of the world's callbacks");
}

TEST_CASE("a dynamic description is freed with its last user, and a message keeps it alive") {
    std::weak_ptr<const meta::MessageDescription> watched;
    AnyMessage kept;
    {
        World world{stock_registry()};
        watched = ext::add_type(world, heat_message());
        kept = world.message("Heat", Value::Map{{"amount", 7}});
    }
    CHECK(kept.value("amount") == Value{7});
    kept = {};
    CHECK(watched.expired());
}

}  // namespace troupe::test
