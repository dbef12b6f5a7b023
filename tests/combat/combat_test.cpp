#include "support/play.hpp"

#include <troupe/behaviours/cool_down.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/magazine.hpp>
#include <troupe/behaviours/projectile.hpp>

using namespace troupe;
using namespace troupe::test;

namespace {

/// Pulls the trigger in every step, and gives the steps in which it fired.
std::vector<int> shots_in(Play& play, int steps) {
    std::vector<int> fired;
    const Actor gun = play.at("/gun");
    for (int step = 1; step <= steps; ++step) {
        const std::uint64_t before = gun.get<Weapon>()->shots;
        gun.send(Fire{});
        play.world.step();
        if (gun.get<Weapon>()->shots > before) {
            fired.push_back(step);
        }
    }
    return fired;
}

}  // namespace

TEST_CASE("health starts at its maximum unless it is given") {
    Play play{R"({"actors": [{"name": "a", "behaviours": [{"type": "Health", "max": 40}]},
        {"name": "b", "behaviours": [{"type": "Health", "current": 100, "max": 200}]}]})"};
    CHECK(play.at("/a").get<Health>()->current == 40);
    CHECK(play.at("/b").get<Health>()->current == 100);
    const Actor made = play.world.spawn<Health>({}, [](Actor it) { it.get<Health>()->max = 7; });
    CHECK(made.get<Health>()->current == 7);
}

TEST_CASE("an actor dies once, and healing does not raise it") {
    Play play{R"({"actors": [{"name": "a", "behaviours": ["Health"]}]})"};
    const Actor actor = play.at("/a");
    Probe<Died> died{actor};
    actor.call(Damage{30});
    actor.call(Heal{500});
    CHECK(actor.get<Health>()->current == 100);
    for (int blow = 0; blow < 3; ++blow) {
        actor.send(Damage{60});
    }
    actor.send(Heal{50});
    play.steps(1);
    CHECK(died.size() == 1);
    CHECK(actor.get<Health>()->current == 0);

    actor.set("Health.current", 5);
    actor.send(Damage{5});
    play.steps(1);
    CHECK(died.size() == 2);
}

TEST_CASE("a cool-down lets a shot through in the very step that its time is up") {
    Play play{
        R"({"actors": [{"name": "gun", "behaviours": [{"type": "CoolDown", "seconds": 0.2}]}]})"};
    CHECK(shots_in(play, 40) == std::vector{1, 13, 25, 37});
}

TEST_CASE("a dropped shot costs no round and starts no cool-down, in either order") {
    const std::string cool_down = R"({"type": "CoolDown", "seconds": 0.05})";
    const std::string magazine = R"({"type": "Magazine", "capacity": 2})";
    const std::array orders{cool_down + "," + magazine, magazine + "," + cool_down};
    for (const std::string& both : orders) {
        Play play{R"({"actors": [{"name": "gun", "behaviours": [)" + both + "]}]}"};
        Probe<Emptied> emptied{play.at("/gun")};
        CHECK(shots_in(play, 10) == std::vector{1, 4});
        CHECK(emptied.size() == 1);
        play.at("/gun").send(Reload{});
        CHECK(shots_in(play, 1) == std::vector{1});
        CHECK(play.at("/gun").value("Magazine.rounds") == Value{1});
    }
}

TEST_CASE("a magazine can reload by itself") {
    Play play{R"({"actors": [{"name": "gun", "behaviours": [
        {"type": "Magazine", "capacity": 1, "reload_seconds": 0.1}]}]})"};
    CHECK(shots_in(play, 16) == std::vector{1, 8, 15});
}

TEST_CASE("a fast projectile strikes the first target on its line, and not its shooter") {
    Play play{R"({
      "prefabs": {"shot": {"behaviours": [{"type": "Projectile", "speed": 6000}]}},
      "actors": [
        {"name": "player", "rotation": [0, -90, 0], "scale": 2, "behaviours": ["Health"], "children": [
          {"name": "gun", "behaviours": [{"type": "Weapon", "damage": 25, "projectile": "shot"}]}]},
        {"name": "far", "position": [50, 0, 0], "behaviours": ["Health"]},
        {"name": "aside", "position": [5, 2, 0], "behaviours": ["Health"]},
        {"name": "near", "position": [9, 0.3, 0], "behaviours": ["Health"]}]})"};
    play.at("/player/gun").send(Fire{});
    play.steps(1);
    CHECK(play.world.statistics().actors == 6);
    Probe<Hit> hit{play.world.roots().back()};
    play.steps(1);
    CHECK(play.world.statistics().actors == 5);
    REQUIRE(hit.size() == 1);
    CHECK(hit[0].other == play.at("/near"));
    CHECK(play.at("/near").get<Health>()->current == 75);
    for (const char* spared : {"/player", "/far", "/aside"}) {
        CHECK(play.at(spared).get<Health>()->current == 100);
    }
}

TEST_CASE("a projectile with a tag flies through other actors") {
    Play play{R"({"actors": [
        {"name": "shot", "behaviours": [{"type": "Projectile", "speed": 6, "tag": "enemy"}]},
        {"name": "friend", "position": [0, 0, -1], "behaviours": ["Health"]}]})"};
    play.steps(60);
    CHECK(near(play.position("/shot"), {0, 0, -6}));
    CHECK(play.at("/friend").get<Health>()->current == 100);
}
