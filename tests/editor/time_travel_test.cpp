#include "panels/tree_rows.hpp"
#include "playing.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

#include <algorithm>
#include <future>

namespace troupe::test {
namespace {

/// It takes a snapshot whenever it may.
constexpr TimelineOptions eager{.seconds_between_snapshots = 0};

void expect_hashes(World& world, Timeline& timeline, const std::vector<std::uint64_t>& hashes) {
    Random random{3};
    for (int count = 0; count < 25; ++count) {
        const auto step = static_cast<std::uint64_t>(random.integer(0, std::ssize(hashes) - 1));
        for (timeline.rewind(step); world.steps() < step;) {
            world.step();
        }
        CAPTURE(step);
        REQUIRE(world.hash() == hashes[step]);
    }
}

TEST_CASE("a timeline stays within its memory, and still reaches every step") {
    Play play{range};
    TimelineOptions options = eager;
    options.memory = 100'000;
    Timeline timeline{play.world, options};
    std::vector<std::uint64_t> hashes{play.world.hash()};
    std::size_t most = 0;
    for (int step = 0; step < 1500; ++step) {
        play.world.step();
        hashes.push_back(play.world.hash());
        most = std::max(most, timeline.snapshot_bytes());
    }
    CHECK(most <= options.memory);
    CHECK(most > options.memory / 2);
    timeline.rewind(1400);
    CHECK(play.world.steps() > 0);
    expect_hashes(play.world, timeline, hashes);
    CHECK(play.log.empty());
}

TEST_CASE("a timeline is exact through lanes, regions, saves, loads and restarts") {
    Play play{R"({"prefabs": {"drop": {"behaviours": ["Lifetime", "Spin"]}}, "actors": [
        {"name": "walker", "position": [0, 0, 0]},
        {"name": "far", "behaviours": [{"type": "Region", "file": "far.json", "target": "/walker", "radius": 5, "actors_per_step": 1}]},
        {"lane": "side", "behaviours": [{"type": "Spawner", "prefab": "drop", "seconds": 0.1, "radius": 5}]}]})",
              stock_registry(),
              {{"far.json",
                R"({"actors": [{"name": "a", "behaviours": ["Spin"]}, {"name": "b"}, {}]})"}}};
    Timeline timeline{play.world, eager};
    std::vector<std::uint64_t> hashes{play.world.hash()};
    const auto steps = [&](int count) {
        for (; count > 0; --count) {
            play.world.step();
            hashes.push_back(play.world.hash());
        }
    };
    const auto tell = [&](const char* to, const char* message, const Value& with) {
        play.world.post(play.world.find(to), play.world.message(message, with));
        steps(40);
    };
    while (!play.world.find("/far/b")) {
        steps(1);
    }
    const Value save = Value::Map{{"file", (play.path() / "quick.save").string()}};
    tell("@world", "SaveGame", save);
    tell("/walker", "Set", Value::Map{{"property", "position.x"}, {"value", 100}});
    tell("@world", "LoadGame", save);
    tell("@world", "LoadScene", {});
    std::filesystem::remove(play.path() / "quick.save");
    expect_hashes(play.world, timeline, hashes);
    CHECK(play.log.empty());
    CHECK_FALSE(std::filesystem::exists(play.path() / "quick.save"));
}

struct Fetcher : Behaviour {
    static void describe(BehaviourType<Fetcher>& type) { type.name("Fetcher").needs<Health>(); }
    void update(float /*dt*/) override {
        if (world().steps() == 2) {
            world().background(
                [self = actor(), wait = gate] {
                    ++runs;
                    wait.wait();
                    return Spawned{self};
                },
                actor());
        }
    }

    static inline std::shared_future<void> gate;
    static inline std::atomic<int> runs = 0;
};

TEST_CASE("background work runs once, and replies once on any course that had begun it") {
    std::promise<void> gate;
    Fetcher::gate = gate.get_future();
    Fetcher::runs = 0;
    Playing playing{R"({"actors": [{"name": "target", "behaviours": ["Fetcher"],
                        "wires": [{"on": "Spawned", "to": {"$from": "actor"}, "send": "Damage", "with": {"amount": 7}}]}]})",
                    stock_registry().add<Fetcher>()};
    playing.steps(6);
    gate.set_value();
    SUBCASE("the reply has been delivered") {
        while (playing.health() == 100) {
            playing.steps(1);
        }
        playing.go_to(playing.play().last_step() - 1);
        CHECK(playing.health() == 100);
        playing.go_to(playing.play().last_step());
        CHECK(playing.health() == 93);
    }
    SUBCASE("the reply is still to come") {}
    for (const std::uint64_t step : {4, 2}) {
        playing.go_to(step);
        CHECK(playing.health() == 100);
        playing.steps(5);
        CHECK(playing.health() == 93);
    }
    CHECK(Fetcher::runs == 1);
    CHECK(playing.session.problems().empty());
}

TEST_CASE("after going back, an edit still reaches unnamed and spawned actors") {
    Playing playing{R"({"prefabs": {"drop": {"name": "drop", "behaviours": ["Health"]}}, "actors": [
        {"behaviours": [{"type": "Spawner", "prefab": "drop", "seconds": 0.01, "limit": 1}]}]})"};
    const auto most = [&] {
        return playing.session.shown_at("/drop").value("Health.max").as<float>();
    };
    playing.steps(4);
    playing.set("/:drop", "Health.max", 50);
    playing.steps(4);
    playing.go_to(3);
    CHECK(most() == 100);
    playing.go_to(6);
    CHECK(most() == 50);
    playing.go_to(3);
    playing.set("/#1", "position", glm::vec3{0, 9, 0});
    CHECK(most() == 50);
    CHECK(playing.place("/#1").y == 9);
    CHECK(playing.play().world().statistics().actors == 2);
}

TEST_CASE("in play, the tree shows the spawned actors as they come and go") {
    Playing playing;
    editor::TreeRows rows{playing.session};
    CHECK(rows.rows().size() == 3);
    playing.steps(7);
    REQUIRE(rows.rows().size() == 5);
    CHECK(playing.session.shown_at(rows.path(4)) == rows.rows()[4].actor);
    playing.go_to(4);
    CHECK(rows.rows().size() == 4);
    CHECK(rows.path(0) == "/gun");
}

TEST_CASE("a play pauses at the end of the step that reaches a breakpoint") {
    Playing playing;
    SUBCASE("on a message, with the log off") {
        playing.play().set_tracing(false);
        playing.session.breakpoints.add(playing.play().world(),
                                        {.actor = "/rain", .message = "Damage"});
        playing.session.breakpoints.add(playing.play().world(),
                                        {.actor = "/target", .message = "Damage"});
    }
    SUBCASE("on a change") {
        playing.session.breakpoints.add(playing.play().world(),
                                        {.actor = "/target", .property = "Health.current"});
    }
    playing.play().set_running(true);
    playing.play().advance(0.1);
    const std::uint64_t before = playing.play().world().steps();
    playing.play().tell_input(InputButton{Button::space, true});
    playing.finish();
    CHECK(playing.play().world().steps() == before + 1);
    CHECK(playing.health() == 90);
    CHECK_SAYS(playing.session.status().text, "/target");
    playing.play().set_running(true);
    playing.play().advance(0.1);
    CHECK(playing.play().running());
}

TEST_CASE("the last change of a field is found, with the message that made it") {
    Playing playing;
    const auto find = [&](const char* actor, const char* property) {
        playing.play().seek_change(actor, property);
        playing.finish();
        return playing.play().world().steps();
    };
    playing.steps(3);
    playing.shoot();
    playing.shoot();
    playing.set("/gun", "position", glm::vec3{4, 0, 0});
    playing.steps(9);
    CHECK(find("/target", "Health.max") == 20);
    CHECK_SAYS(playing.session.status().text, "has not changed");
    CHECK(find("/gun", "rotation") == 20);
    CHECK_SAYS(playing.session.status().text, "with no message");
    CHECK(find("/gun", "position") == 11);
    CHECK(find("/target", "Health.current") == 8);
    CHECK_SAYS(playing.session.status().text, "from 90 to 80 in step 8, by Damage from /gun");
    CHECK(playing.play().messages().chain(playing.play().take_found()).size() == 5);
    playing.go_to(7);
    CHECK(find("/target", "Health.current") == 4);
    CHECK(playing.play().last_step() == 20);
}

constexpr std::string_view drill = R"({"settings": {"seed": 1}, "prefabs": {"drop": {}}, "actors": [
    {"name": "target", "behaviours": ["Health", {"type": "Spawner", "prefab": "drop", "seconds": 0.1, "radius": 5},
      {"type": "Procedure", "steps": [{"name": "fell", "on": "Died"}], "rules": [{"name": "tap", "on": "Damage", "when": {"amount": 1}}]}],
     "wires": [{"on": "ProcedureDone", "to": "@report", "send": "Append", "with": {"file": "rows.csv", "row": {"done": 1}}}]}]})";

/// Records 60 steps of the drill, with another seed than the scene's. Returns their hashes.
std::vector<std::uint64_t> record_drill(Opened& opened) {
    World world{stock_registry(), {.seed = 9}};
    load_scene(world, opened.session.file());
    start_recording(world, (opened.path() / "run.jsonl").string());
    std::vector<std::uint64_t> hashes{world.hash()};
    for (int step = 1; step <= 60; ++step) {
        if (step % 20 == 0 && step < 60) {
            world.post(world.find("/target"), Damage{step == 20 ? 1.0F : 99.0F});
        }
        world.step();
        hashes.push_back(world.hash());
    }
    stop_recording(world);
    std::filesystem::remove(opened.path() / "rows.csv");
    return hashes;
}

TEST_CASE("a debrief marks the steps and the mistakes, and shows any step as it was") {
    Playing playing{drill};
    const std::vector<std::uint64_t> hashes = record_drill(playing);
    playing.session.stop_playback();
    REQUIRE(playing.session.start_playback((playing.path() / "run.jsonl").string()) != nullptr);
    playing.go_to(45);
    std::string marks;
    for (const editor::Mark& mark : playing.play().marks()) {
        marks += std::to_string(mark.step) + (mark.kind == Milestone::mistake ? "! " : " ") +
                 mark.text + "; ";
    }
    CHECK(marks == "20! Mistake, rule tap, step fell; 40 StepDone, step fell; 40 ProcedureDone; ");
    playing.set("/target", "Health.max", 500);
    playing.go_to(10);
    playing.play().speed = 2;
    playing.play().set_running(true);
    playing.play().tell_input(InputButton{Button::space, true});
    playing.play().advance(0.1001);
    CHECK(playing.play().world().steps() == 22);
    CHECK(playing.play().world().hash() == hashes[22]);
    playing.finish();
    CHECK(playing.play().world().hash() == hashes.back());
    CHECK(playing.session.problems().empty());
    CHECK_FALSE(std::filesystem::exists(playing.path() / "rows.csv"));
}

TEST_CASE("a debrief of a run that began from a save begins there") {
    Playing playing{drill};
    const std::string slot = (playing.path() / "slot.save").string();
    const std::string recording = (playing.path() / "run.jsonl").string();
    playing.steps(20);
    save_game(playing.play().world(), slot);
    playing.session.stop_playback();
    World world{stock_registry()};
    load_game(world, slot);
    start_recording(world, recording);
    world.post(world.find("/target"), Damage{7});
    for (int step = 0; step < 30; ++step) {
        world.step();
    }
    stop_recording(world);
    std::filesystem::remove(slot);

    REQUIRE(playing.session.start_playback(recording) != nullptr);
    CHECK(playing.play().world().steps() == 20);
    playing.go_to(50);
    CHECK(playing.play().world().hash() == world.hash());
    playing.go_to(20);
    CHECK(playing.health() == 100);
    CHECK(playing.session.problems().empty());
}

TEST_CASE("a debrief of a changed scene warns once, and plays on") {
    Playing playing{drill};
    record_drill(playing);
    playing.session.stop_playback();
    playing.set("/target", "Spawner.radius", 2);
    REQUIRE(playing.session.start_playback((playing.path() / "run.jsonl").string()) != nullptr);
    playing.go_to(60);
    playing.go_to(30);
    CHECK(playing.health() == 99);
    REQUIRE(playing.session.problems().size() == 1);
    CHECK(playing.session.problems()[0].severity == Severity::warning);
    CHECK_SAYS(playing.session.problems()[0].text,
               "differs from the recording at step 0, in Spawner");
}

TEST_CASE("once the game has loaded another scene, its actors are not taken for this file's") {
    Playing playing;
    const std::string next =
        playing.write("next.json", R"({"actors": [{"name": "target"}]})").string();
    const auto move = [&] {
        return playing.session.edit([](editor::Document& it) {
            it.contents().set("/target", "position", glm::vec3{3, 0, 0});
        });
    };
    playing.steps(2);
    playing.play().world().post(playing.play().world().find("@world"), LoadScene{{next}});
    playing.steps(3);
    CHECK_FALSE(move());
    CHECK_SAYS(playing.session.status().text, "the game has gone on to next.json");
    playing.go_to(1);
    CHECK(move());
}

TEST_CASE("a play shows the rows of a report, and writes none") {
    Playing playing{drill};
    playing.play().world().post(playing.session.shown_at("/target"), Damage{100});
    playing.steps(2);
    CHECK_SAYS(playing.session.status().text, "would add to rows.csv: {done: 1}");
    CHECK(playing.play().messages().matching({.type = "Appended"}).size() > 0);
    CHECK_FALSE(std::filesystem::exists(playing.path() / "rows.csv"));
    CHECK(playing.play().marks().size() == 2);
    playing.go_to(0);
    playing.steps(1);
    CHECK(playing.play().marks().empty());
}

}  // namespace
}  // namespace troupe::test
