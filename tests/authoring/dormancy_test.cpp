// What the actors of a region, and those outside it, notice as it comes and goes.

#include "authoring/land.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/scene/save.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

struct Sentry : Behaviour {
    int updates = 0;
    int deaths = 0;
    std::vector<std::int64_t> heard;

    static void describe(BehaviourType<Sentry>& type) {
        type.name("Sentry")
            .state("updates", &Sentry::updates)
            .state("deaths", &Sentry::deaths)
            .state("heard", &Sentry::heard)
            .handles<&Sentry::hear>()
            .listens<&Sentry::mourn>();
    }
    void update(float /*dt*/) override { ++updates; }
    void hear(const Count& count) { heard.push_back(count.amount); }
    void mourn(const Destroyed& /*message*/) { ++deaths; }
};

/// Its first and last actors come and go several steps apart.
struct Watchtower : Land {
    Watchtower()
        : Land{R"({"actors": [{"name": "first", "behaviours": ["Sentry", "Health"]},
                              {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
                              {"name": "last", "behaviours": ["Sentry"]}]})",
               each_lane(), stock_registry().add<Sentry>()} {}

    [[nodiscard]] Sentry& sentry(std::string_view path) const { return *at(path).get<Sentry>(); }

    void save_and_load() {
        save_game(world, (path() / "slot").string());
        load_game(world, (path() / "slot").string());
    }
};

}  // namespace

TEST_CASE("a region's actors get no updates until all have come, or once any has gone") {
    Watchtower land;
    for (int trip = 1; trip <= 2; ++trip) {
        land.arrive();
        CHECK(land.sentry("/r/first").updates == trip);
        CHECK(land.sentry("/r/last").updates == trip);
        land.leave();
    }
}

TEST_CASE("a message to an actor at any stage of its region's round trip arrives, in order") {
    Watchtower land;
    land.arrive();
    const std::array both{land.at("/r/first"), land.at("/r/last")};
    std::vector<std::int64_t> sent;
    for (int step = 0; step < 30; ++step) {
        if (step == 1 || step == 15) {
            land.walk_to(step == 1 ? 0 : 100);
        }
        sent.push_back(step);
        for (const Actor each : both) {
            each.send(Count{step});
        }
        land.steps(1);
    }
    CHECK(land.sentry("/r/first").heard == sent);
    CHECK(land.sentry("/r/last").heard == sent);
    CHECK(land.world.statistics().dropped == 0);
}

TEST_CASE("a message that waits for a region is in a save") {
    Watchtower land;
    land.arrive();
    const Actor first = land.at("/r/first");
    land.leave();
    first.send(Count{7});
    land.steps(2);
    const std::uint64_t hash = land.world.hash();
    land.save_and_load();
    CHECK(land.world.hash() == hash);
    land.arrive();
    CHECK(land.sentry("/r/first").heard == std::vector<std::int64_t>{7});
}

TEST_CASE("unloading is not death, and a listener still hears of a later one") {
    Watchtower land;
    land.arrive();
    Sentry& outside = land.at("/player").add<Sentry>();
    outside.listen<&Sentry::mourn>(land.at("/r/first"));
    land.leave();
    land.arrive();
    CHECK(outside.deaths == 0);
    land.at("/r/first").destroy();
    land.steps(1);
    CHECK(outside.deaths == 1);
}

TEST_CASE("a field outside names an actor again when it returns, across a save too") {
    Watchtower land;
    land.arrive();
    land.at("/score").add<Follow>().target = land.at("/r/first");
    const auto target = [&] { return land.at("/score").get<Follow>()->target; };
    for (const bool saves : {false, true}) {
        land.leave();
        if (saves) {
            land.save_and_load();
        }
        CHECK_FALSE(target().alive());
        CHECK(target().away());
        CHECK(target().get<Health>() == nullptr);
        land.arrive();
        CHECK(target() == land.at("/r/first"));
    }
    CHECK(land.log == "");
}

TEST_CASE("actors that are away die with their region") {
    Watchtower land;
    land.arrive();
    const Actor first = land.at("/r/first");
    Sentry& outside = land.at("/player").add<Sentry>();
    outside.listen<&Sentry::mourn>(first);
    land.leave();
    land.at("/r").destroy();
    land.steps(1);
    CHECK_FALSE(first.away());
    CHECK(outside.deaths == 1);
}

TEST_CASE("a broadcast is not kept for actors that are away") {
    Watchtower land;
    land.arrive();
    land.leave();
    land.world.broadcast(Count{3});
    land.steps(1);
    land.arrive();
    CHECK(land.sentry("/r/first").heard.empty());
}

TEST_CASE("a region stays while its own target is among its actors") {
    Land land;
    land.arrive();
    const Actor player = land.at("/player");
    player.set_parent(land.at("/r/yard"));
    player.set("position", glm::vec3{1000, 0, 0});
    land.steps(20);
    CHECK(land.loaded());
    player.set_parent({});
    land.until<RegionUnloaded>();
    CHECK(player.alive());
}
