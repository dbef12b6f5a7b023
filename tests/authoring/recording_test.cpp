#include "support/play.hpp"

#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/scene.hpp>

#include <atomic>
#include <cmath>
#include <thread>

using namespace troupe;
using namespace troupe::test;

namespace {

struct Parcel {
    std::vector<float> numbers{};
    glm::quat turn{1, 0, 0, 0};
    std::uint64_t big = 0;
    Actor actor{};
    AssetPath file{};

    static void describe(MessageType<Parcel>& type) {
        type.name("Parcel")
            .field("numbers", &Parcel::numbers, {.min = 0})
            .field("turn", &Parcel::turn)
            .field("big", &Parcel::big)
            .field("actor", &Parcel::actor)
            .field("file", &Parcel::file);
    }
};

std::atomic<int> jobs_run = 0;

/// Keeps each parcel with the step that brought it, and orders one in each of the first steps.
struct Depot : Behaviour {
    std::vector<Parcel> parcels;
    std::vector<std::uint64_t> steps;
    int orders = 0;

    static void describe(BehaviourType<Depot>& type) {
        type.name("Depot")
            .property("orders", &Depot::orders)
            .state("parcels", &Depot::parcels)
            .state("steps", &Depot::steps)
            .handles<&Depot::keep>();
    }
    void keep(const Parcel& parcel) {
        parcels.push_back(parcel);
        steps.push_back(world().steps());
    }
    void update(float /*dt*/) override {
        if (orders > 0) {
            --orders;
            world().background([] { return Parcel{.big = std::uint64_t(++jobs_run)}; }, actor());
        }
    }
};

struct Yard : Play {
    explicit Yard(int orders = 0)
        : Play{R"({"prefabs": {"p": {"name": "crate", "behaviours": ["Spin"]}},
                   "actors": [{"name": "depot", "behaviours": [{"type": "Depot", "orders": )" +
                   std::to_string(orders) + "}]}]}",
               stock_registry().add<Depot>()} {}

    [[nodiscard]] std::string recording() const { return (path() / "run.jsonl").string(); }
    [[nodiscard]] const Depot& depot() const { return *at("/depot").get<Depot>(); }

    void replay(const std::string& file) {
        for (const std::uint64_t last = play_inputs(world, file);
             world.steps() < last && !world.quitting();) {
            world.step();
        }
    }
};

void post_at_random(World& world, Random& random) {
    const Actor depot = world.find("/depot");
    const std::vector<Actor> crates = depot.children();
    const auto any = [&] { return crates[random.integer(0, std::ssize(crates) - 1)]; };
    const std::int64_t choice = crates.empty() ? 0 : random.integer(0, 4);
    if (choice < 2) {
        world.post(depot, Spawn{load_prefab(world, "p")});
    } else if (choice == 2) {
        world.post(any(), Destroy{});
    } else if (choice == 3) {
        world.post(any(), Set{"position", glm::vec3{random.uniform(-1e6F, 1e6F)}});
    } else {
        world.post(any(), SetParent{.parent = depot, .keep_world = true});
    }
}

}  // namespace

TEST_CASE("seeded random posts replay to the same hash at every step") {
    Yard first;
    Random random{4};
    std::vector<std::uint64_t> hashes;
    start_recording(first.world, first.recording());
    for (int step = 0; step < 200; ++step) {
        for (std::int64_t posts = random.integer(0, 3); posts > 0; --posts) {
            post_at_random(first.world, random);
        }
        first.steps(1);
        hashes.push_back(first.world.hash());
    }
    stop_recording(first.world);
    REQUIRE(first.world.statistics().actors > 20);

    Yard second;
    CHECK(play_inputs(second.world, first.recording()) == 200);
    for (const std::uint64_t hash : hashes) {
        REQUIRE(second.world.replaying());
        second.world.post(second.at("/depot"), Destroy{});
        second.steps(1);
        REQUIRE(second.world.hash() == hash);
    }
    CHECK(second.log.empty());
    CHECK_FALSE(second.world.replaying());
}

TEST_CASE("whatever code puts in a posted field comes back exactly") {
    Yard first;
    const std::string file = first.write("things/a.txt", "a").string();
    const Prefab prefab = load_prefab(first.world, first.write("things/b.json", "{}").string());
    start_recording(first.world, first.recording());
    first.world.post(first.at("/depot"),
                     Parcel{.numbers = {-1, -0.0F, NAN, -INFINITY, 1e-45F, 0.1F},
                            .turn = {2, 0, 0, 0},
                            .big = (1ULL << 53U) + 1,
                            .actor = first.at("/depot"),
                            .file = {file}});
    first.world.post(first.at("/depot"), Spawn{prefab});
    first.steps(1);
    CHECK_SAYS(first.read("run.jsonl"), R"("file": "game://things/a.txt")");

    Yard second;
    std::filesystem::copy(first.path() / "things", second.path() / "things");
    second.replay(first.recording());
    CHECK(second.log.empty());
    CHECK(second.world.hash() == first.world.hash());
    const Parcel& parcel = second.depot().parcels.at(0);
    CHECK(std::signbit(parcel.numbers.at(1)));
    CHECK(std::isnan(parcel.numbers.at(2)));
    CHECK(parcel.turn.w == 2);
    CHECK(parcel.big == (1ULL << 53U) + 1);
    CHECK(second.at("/depot").children().size() == 1);
}

TEST_CASE("a replay delivers background replies in their recorded steps, and runs no work") {
    Yard first{5};
    start_recording(first.world, first.recording());
    while (first.depot().parcels.size() < 5) {
        first.steps(1);
        std::this_thread::yield();
    }
    stop_recording(first.world);

    jobs_run = 0;
    {
        Yard second{5};
        second.replay(first.recording());
        CHECK(second.depot().steps == first.depot().steps);
        CHECK(second.world.hash() == first.world.hash());
        CHECK(second.log.empty());
    }
    CHECK(jobs_run == 0);
}

TEST_CASE("a change that was not an input is caught in the step after it") {
    Yard first;
    start_recording(first.world, first.recording());
    first.steps(6);
    first.at("/depot").add_tag("touched");
    first.steps(6);
    stop_recording(first.world);

    Yard second;
    second.replay(first.recording());
    CHECK(second.world.steps() == 7);
    CHECK(second.world.statistics().errors == 1);
    CHECK_SAYS(second.log, "differs from the recording at step 7");
    CHECK_SAYS(second.log, "last agreed at step 6");
}

TEST_CASE("a large world is hashed less often, and always at its last step") {
    Yard yard;
    for (int made = 0; made < 5000; ++made) {
        yard.world.spawn();
    }
    start_recording(yard.world, yard.recording());
    yard.steps(25);
    stop_recording(yard.world);
    const std::string text = yard.read("run.jsonl");
    CHECK(std::count(text.begin(), text.end(), '\n') == 5);
    CHECK_SAYS(text, R"({"step": 25, "hash")");
}

TEST_CASE("a world makes one recording at a time") {
    Yard yard;
    start_recording(yard.world, yard.recording());
    CHECK_THROWS_AS(start_recording(yard.world, yard.recording()), Error);
}
