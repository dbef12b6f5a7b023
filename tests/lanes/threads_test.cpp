// Which threads run what, and that the result does not depend on them.

#include "lanes/company.hpp"
#include "lanes/random_world.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/scene/trace.hpp>
#include <troupe/visuals/visuals.hpp>

#include <atomic>
#include <chrono>
#include <set>
#include <sstream>

using namespace troupe;
using namespace troupe::test;

namespace {

std::ptrdiff_t threads_in_process() {
    return std::distance(std::filesystem::directory_iterator{"/proc/self/task"}, {});
}

/// The number of the first step whose hashes differ; 0 if none does.
std::ptrdiff_t first_difference(const std::vector<std::uint64_t>& a,
                                const std::vector<std::uint64_t>& b) {
    return a == b ? 0 : std::ranges::mismatch(a, b).in1 - a.begin() + 1;
}

}  // namespace

TEST_CASE("lanes run at the same time, with the main lane on the stepping thread") {
    World world{Registry{}.add<Extra>(), {.threads = 3}};
    std::atomic<int> arrived = 0;
    std::array<std::thread::id, 3> threads;
    for (const char* lane : {"main", "north", "south"}) {
        const Actor actor = world.spawn<Extra>({.lane = lane});
        extra(actor).cue = [&, actor] {
            threads.at(actor.lane()) = std::this_thread::get_id();
            // The deadline only keeps a failure from hanging.
            const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{30};
            for (++arrived; arrived < 3 && std::chrono::steady_clock::now() < end;) {
                std::this_thread::yield();
            }
        };
    }
    world.step();
    CHECK(threads[0] == std::this_thread::get_id());
    CHECK(std::set(threads.begin(), threads.end()).size() == 3);
}

TEST_CASE("a world starts no thread while it has one lane, or is given one thread") {
    const std::ptrdiff_t before = threads_in_process();
    World one_lane{Registry{}.add<Extra>(), {.threads = 8}};
    World one_thread{Registry{}.add<Extra>(), {.threads = 1}};
    for (const char* lane : {"main", "north", "south"}) {
        one_lane.spawn<Extra>();
        one_thread.spawn<Extra>({.lane = lane});
    }
    one_lane.step();
    one_thread.step();
    // An earlier test's threads may still be leaving the list.
    const std::ptrdiff_t after = threads_in_process();
    CHECK(after <= before);

    one_lane.spawn<Extra>({.lane = "north"});
    one_lane.step();
    CHECK(threads_in_process() > 1);
}

TEST_CASE("the log is written in lane order on the stepping thread, from a subsystem's start too") {
    Company company;
    for (const std::string name : {"main", "north", "south"}) {
        extra(company.cast(name)).cue = [&company, name] {
            company.world.log(Severity::info, name);
            if (name == "south") {
                company.world.subsystem<Prompter>();
            }
        };
    }
    company.world.step();
    CHECK(company.log == "main\nnorth\nsouth\nthe prompter starts\n");
    CHECK(company.loggers == std::vector(4, std::this_thread::get_id()));
}

TEST_CASE("of the errors in one round, the lowest lane's is rethrown and all are logged") {
    Company company{{.on_error = OnError::rethrow}};
    const Actor north = company.cast("north");
    const Actor south = company.cast("south");
    auto& prompter = company.world.subsystem<Prompter>();
    prompter.on_line = [](const Line&) { throw Error{"from the prompter"}; };
    extra(north).cue = [] { throw Error{"from north"}; };
    extra(south).cue = [&] {
        prompter.actor().call(Line{});
        throw Error{"from south"};
    };
    CHECK(error_of([&] { company.world.step(); }) == "from north");
    CHECK(company.world.statistics().errors == 3);
    CHECK(company.log.find("from north") < company.log.find("from the prompter"));
    CHECK(company.log.find("from the prompter") < company.log.find("from south"));
    CHECK_FALSE(extra(south).enabled);
    CHECK_NOTHROW(company.world.step());
}

TEST_CASE("what lanes post arrives in the next step, in lane order") {
    Company company;
    const Actor receiver = company.cast("receiver", "main");
    for (const std::string name : {"north", "east", "south"}) {
        extra(company.cast(name)).cue = [&, name] { company.world.post(receiver, Line{name}); };
    }
    company.world.step();
    CHECK(take(receiver).empty());
    company.world.step();
    CHECK(take(receiver) == "north east south");
}

TEST_CASE("a random world has the same hash at every step on 1, 2, 3 and 8 threads") {
    constexpr int steps = 80;
    std::set<std::uint64_t> endings;
    for (const std::uint64_t seed : {1, 2, 3}) {
        CAPTURE(seed);
        RandomWorld first{seed, 1};
        const std::vector<std::uint64_t> expected = first.run(steps);
        endings.insert(expected.back());
        CHECK(first.log == "");
        CHECK(first.world.statistics().actors > 30);
        CHECK(first.world.statistics().dropped > 0);
        for (const unsigned threads : {2, 3, 8}) {
            CAPTURE(threads);
            CHECK(first_difference(RandomWorld{seed, threads}.run(steps), expected) == 0);
        }
    }
    CHECK(endings.size() == 3);
}

TEST_CASE("a random world with random posts replays from its recording on other threads") {
    constexpr int steps = 60;
    for (const std::uint64_t seed : {4, 5}) {
        CAPTURE(seed);
        RandomWorld first{seed, 3};
        const std::string recording = (first.path() / "run.jsonl").string();
        start_recording(first.world, recording);
        Random random{seed};
        std::vector<std::uint64_t> expected;
        for (int step = 0; step < steps; ++step) {
            for (std::int64_t posts = random.integer(0, 2); posts > 0; --posts) {
                first.post_at_random(random);
            }
            expected.push_back(first.run(1).front());
        }
        stop_recording(first.world);
        for (const unsigned threads : {1, 8}) {
            CAPTURE(threads);
            RandomWorld again{seed, threads};
            REQUIRE(play_inputs(again.world, recording) == steps);
            CHECK(first_difference(again.run(steps), expected) == 0);
            CHECK(again.log == "");
        }
    }
}

TEST_CASE("a random world goes on alike from a save made at a random step, on any threads") {
    constexpr int steps = 25;
    for (const std::uint64_t seed : {7, 8, 9}) {
        CAPTURE(seed);
        Random random{seed};
        RandomWorld first{seed, 2};
        first.run(static_cast<int>(random.integer(1, 60)));
        // So that the save has posts, queued messages and the dead in it too.
        first.post_at_random(random);
        first.world.roots().back().destroy();
        const std::string save = (first.path() / "slot").string();
        save_game(first.world, save);
        const std::uint64_t saved = first.world.hash();
        const std::vector<std::uint64_t> expected = first.run(steps);
        for (const unsigned threads : {1, 2, 3, 8}) {
            CAPTURE(threads);
            RandomWorld again{seed, threads};
            // Some load into a world that has run.
            again.run(threads == 3 ? 10 : 0);
            load_game(again.world, save);
            CHECK(again.world.hash() == saved);
            CHECK(first_difference(again.run(steps), expected) == 0);
            CHECK(again.log == "");
        }
    }
}

TEST_CASE("tracing and drawing a random world do not change it") {
    std::ostringstream trace;
    RandomWorld plain{6, 2};
    RandomWorld watched{6, 2};
    start_trace(watched.world, trace);
    for (int step = 0; step < 50; ++step) {
        CHECK(watched.world.subsystem<Visuals>().draw_list(0.5F).batches.empty());
        REQUIRE(watched.run(1) == plain.run(1));
    }
    CHECK_SAYS(trace.str(), R"("to": "@ledger")");
}

TEST_CASE("the swarm is the same on one thread and on four") {
    std::set<std::uint64_t> hashes;
    for (const unsigned threads : {1, 4}) {
        World world{stock_registry(), {.threads = threads, .on_error = OnError::rethrow}};
        load_scene(world, SCENES "/swarm.json");
        world.advance(2.0 / 60);
        CHECK(world.roots().back().lane() == 4);
        hashes.insert(world.hash());
    }
    CHECK(hashes.size() == 1);
}
