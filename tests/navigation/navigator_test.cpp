#include "navigation/yard.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/hierarchy.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

TEST_CASE("a navigator goes round a wall at its speed, faces its way, and arrives once") {
    Yard yard{yard_floor + wall_with_gap + agent("a", {-5, 0, 0}, R"("speed": 4)", each_body())};
    const std::vector<glm::vec3> track = yard.walk("/a", {5, 0, 0});
    CHECK(is_within(0.03F, track.back(), {5, 0, 0}));
    CHECK(track.size() > 60 * 13.8 / 4);
    CHECK(track.size() < 60 * 14.2 / 4 + 25);
    for (std::size_t index = 1; index < track.size(); ++index) {
        REQUIRE(glm::distance(track[index], track[index - 1]) < 4.0F / 60 + 0.002F);
        REQUIRE((std::abs(track[index].x) > 0.3F || std::abs(track[index].z - 5) < 0.3F));
    }
    const glm::vec3 ahead = yard.at("/a").get<Hierarchy>()->rotation() * glm::vec3{0, 0, -1};
    CHECK(is_within(0.1F, ahead, glm::normalize(glm::vec3{1, 0, -1})));
    const Probe<Arrived> again{yard.at("/a")};
    yard.steps(60);
    CHECK(again.empty());
    CHECK(near(yard.position("/a"), track.back()));
    CHECK(yard.log == "");
}

TEST_CASE("a navigator climbs stairs to a bridge, and comes down a ramp to the floor under it") {
    std::string stairs;
    for (int step = 1; step <= 10; ++step) {
        const auto place = static_cast<float>(step);
        stairs +=
            block(fmt::format("s{}", step), {-7 + (0.4F * place), 0, -1}, {-2, 0.25F * place, 1});
    }
    Yard yard{yard_floor + stairs + block("bridge", {-2, 2.3F, -1}, {2, 2.5F, 1}) +
              block("ramp", {1.66F, 1.15F, -1}, {6.66F, 1.25F, 1}, R"("rotation": [0, 0, -30],)") +
              agent("a", {0, 0, 0}, "", each_body())};
    CHECK(is_within(0.08F, yard.walk("/a", {0, 2.5F, 0}).back(), {0, 2.5F, 0}));
    CHECK(is_within(0.08F, yard.walk("/a", {8, 0, 0}).back(), {8, 0, 0}));
    CHECK(is_within(0.08F, yard.walk("/a", {1, 2.5F, 0}).back(), {1, 2.5F, 0}));
    CHECK(is_within(0.08F, yard.walk("/a", {0, 0, 0}).back(), {0, 0, 0}));
}

TEST_CASE("an actor keeps its height above the ground, and may be put elsewhere") {
    Yard yard{yard_floor + block("dais", {2, 0, -3}, {8, 0.25F, 3}) + agent("a", {-5, 0.5F, 0})};
    CHECK(is_within(0.001F, yard.walk("/a", {0, 0, 0}).back(), {0, 0.5F, 0}));
    CHECK(is_within(0.04F, yard.walk("/a", {5, 0, 0}).back(), {5, 0.75F, 0}));
    yard.at("/a").send(GoTo{{-5, 0, 0}});
    yard.steps(10);
    yard.at("/a").set("position", glm::vec3{-5, 1, 8});
    CHECK(is_within(0.001F, yard.walk("/a").back(), {-5, 1, 0}));
}

TEST_CASE("a navigator jumps a link in an arc") {
    Yard yard{
        yard_floor + block("island", {13, 0, -5}, {20, 1, 5}) +
        agent("a", {5, 0, 3}, "", each_body()) +
        R"({"name": "link", "position": [9.5, 0, 0], "behaviours": [{"type": "NavigationLink", "to": [4, 1, 0], "arc": 2}]})"};
    const Probe<navigation::LinkEntered> entered{yard.at("/a")};
    const std::vector<glm::vec3> track = yard.walk("/a", {18, 1, 3});
    CHECK(is_within(0.05F, track.back(), {18, 1, 3}));
    CHECK(std::ranges::max(track, {}, [](glm::vec3 point) { return point.y; }).y ==
          doctest::Approx(2.53).epsilon(0.02));
    REQUIRE(entered.size() == 1);
    CHECK(entered[0].link == yard.at("/link"));
    CHECK(is_within(0.05F, yard.walk("/a", {9.5F, 0, 0}).back(), {9.5F, 0, 0}));
}

TEST_CASE("a navigator that is put elsewhere leaves the link that it was crossing") {
    Yard yard{
        yard_floor + block("island", {13, 0, -5}, {20, 1, 5}) +
        agent("a", {9, 0, 0}, "", each_body()) +
        R"({"position": [9.5, 0, 0], "behaviours": [{"type": "NavigationLink", "to": [4, 1, 0], "arc": 2}]})"};
    yard.at("/a").send(GoTo{{18, 1, 3}});
    yard.steps(50);
    REQUIRE(yard.position("/a").y > 1);
    yard.at("/a").send(Set{"position", glm::vec3{-8, 0, 3}});
    yard.steps(3);
    CHECK(is_within(3 * 0.051F, yard.position("/a"), {-8, 0, 3}));
    CHECK(is_within(0.05F, yard.walk("/a").back(), {18, 1, 3}));
}

TEST_CASE("a navigator arrives at a point that is too near a wall for it") {
    const std::string walker = agent("a", {-5, 0, 0}, "", each_body());
    for (const float x : {0.0F, 0.03F, 0.06F, 0.09F, 0.12F}) {
        Yard yard{yard_floor + walker + block("wall", {x, 0, -9}, {1, 2, 9})};
        CHECK(is_within(0.15F, yard.walk("/a", {x - 0.1F, 0, 0}, 200).back(), {x - 0.35F, 0, 0}));
    }
}

TEST_CASE("a navigator goes to the edge that is nearest to a goal beyond the ground") {
    Yard yard{yard_floor + agent("a", {-5, 0, 0})};
    const Probe<Unreachable> refused{yard.at("/a")};
    yard.at("/a").send(GoTo{{14, 0, 2}});
    yard.steps(400);
    REQUIRE(refused.size() == 1);
    CHECK(refused[0].reason == Unreachable::Reason::no_ground_there);
    CHECK(is_within(0.2F, yard.position("/a"), {9.7F, 0, 2}));
}

TEST_CASE("a navigator that covers metres in a step finds its way through a maze") {
    std::string walls;
    for (int index = -4; index <= 4; ++index) {
        const auto x = static_cast<float>(2 * index);
        const float shift = index % 2 == 0 ? 2 : -2;
        walls += block(fmt::format("w{}", index), {x, 0, shift - 9}, {x + 0.3F, 2, shift + 9});
    }
    Yard yard{yard_floor + walls +
              agent("a", {-9, 0, 0}, R"("speed": 100, "acceleration": 10000)")};
    CHECK(is_within(0.05F, yard.walk("/a", {9.2F, 0, 0}, 300).back(), {9.2F, 0, 0}));
}

TEST_CASE("a navigator waits at a shut door, says so once, and goes on when it opens") {
    Yard yard{yard_floor + wall_with_gap + door() + agent("a", {-5, 0, 0}, "", each_body())};
    const Probe<Unreachable> blocked{yard.at("/a")};
    const Probe<Arrived> arrived{yard.at("/a")};
    yard.at("/a").send(GoTo{{5, 0, 0}});
    yard.steps(300);
    REQUIRE(blocked.size() == 1);
    CHECK(blocked[0].reason == Unreachable::Reason::no_way);
    CHECK(arrived.empty());
    CHECK(yard.position("/a").x > -1);
    CHECK(yard.position("/a").x < -0.3F);

    yard.at("/door").set("Shape.enabled", false);
    yard.walk("/a");
    yard.at("/a").send(GoTo{{-5, 0, 0}});
    yard.steps(30);
    yard.at("/door").set("Shape.enabled", true);
    yard.steps(300);
    CHECK(blocked.size() == 2);
    CHECK(yard.position("/a").x > 0.3F);
}

TEST_CASE("a goal or a navigator with no ground is unreachable, with the reason") {
    Yard yard{yard_floor + agent("a", {0, 0, 0}) + agent("lost", {0, 50, 0})};
    const Probe<Unreachable> there{yard.at("/a")};
    const Probe<Unreachable> here{yard.at("/lost")};
    yard.at("/a").send(GoTo{{1e30F, 0, 0}});
    yard.at("/lost").send(GoTo{{1, 0, 0}});
    yard.steps(300);
    REQUIRE(there.size() + here.size() == 2);
    CHECK(there[0].reason == Unreachable::Reason::no_ground_there);
    CHECK(here[0].reason == Unreachable::Reason::no_ground_here);
    CHECK_SAYS(yard.log, "/lost: the Navigator has no ground to walk on; give the floor a Shape");
    CHECK(yard.world.statistics().warnings == 1);
}

TEST_CASE("a navigator follows a target, stops at its distance, and sets off again") {
    Yard yard{yard_floor + wall_with_gap + R"({"name": "t", "position": [1, 1.7, 0]},)" +
              agent("a", {-1, 0, 0}, R"("target": "/t", "distance": 3)", each_body())};
    const Probe<Arrived> arrived{yard.at("/a")};
    const Probe<TargetLost> lost{yard.at("/a")};
    const glm::vec3 first = yard.walk("/a").back();
    CHECK(first.x > 0);
    CHECK(std::hypot(first.x - 1, first.z) == doctest::Approx(3).epsilon(0.01));
    CHECK(arrived[0].target == yard.at("/t"));
    yard.steps(60);
    CHECK(arrived.size() == 1);
    for (int step = 0; step < 120; ++step) {
        yard.at("/t").set("position.z", -0.07 * step);
        yard.steps(1);
    }
    const glm::vec3 second = yard.walk("/a").back();
    CHECK(std::hypot(second.x - 1, second.z + 8.33F) == doctest::Approx(3).epsilon(0.01));
    yard.at("/t").destroy();
    yard.steps(2);
    CHECK(lost.size() == 1);
}

TEST_CASE("a target that is an obstacle is reached at its side") {
    Yard yard{yard_floor + block("bench", {2, 0, -2}, {8, 1, 2}) +
              agent("a", {-5, 0, 0}, R"("target": "/bench")")};
    const glm::vec3 end = yard.walk("/a").back();
    CHECK(end.y == doctest::Approx(0));
    CHECK(glm::distance(end, glm::clamp(end, {2, 0, -2}, {8, 1, 2})) < 0.6F);
}

TEST_CASE("a point that is sent in every step is reached, and StopGoing stops") {
    Yard yard{yard_floor + wall_with_gap + agent("a", {-5, 0, 0})};
    for (int step = 0; step < 400; ++step) {
        yard.at("/a").send(GoTo{{5, 0, 0.005F * static_cast<float>(step)}});
        yard.steps(1);
    }
    CHECK(is_within(0.2F, yard.position("/a"), {5, 0, 2}));
    yard.at("/a").send(GoTo{{5, 0, -9}});
    yard.steps(60);
    yard.at("/a").send(navigation::StopGoing{});
    yard.steps(15);
    const glm::vec3 stopped = yard.position("/a");
    yard.steps(60);
    CHECK(yard.position("/a") == stopped);
    CHECK(stopped.z > -2);
}

TEST_CASE("a navigator arrives at any speed and rate of steps") {
    for (const auto& [speed, rate] : {std::pair{0.5, 60}, {30.0, 60}, {6.0, 10}, {3.0, 240}}) {
        Play play{fmt::format(R"({{"settings": {{"steps_per_second": {}}}, "actors": [{}]}})", rate,
                              yard_floor + wall_with_gap +
                                  agent("a", {-2, 0, 3}, fmt::format(R"("speed": {})", speed))),
                  with_navigation()};
        const Probe<Arrived> arrived{play.at("/a")};
        play.at("/a").send(GoTo{{2, 0, 3}});
        play.steps(static_cast<int>(rate * (2 + (6 / speed))));
        INFO(speed, " at ", rate);
        CHECK(arrived.size() == 1);
        CHECK(is_within(0.01F, play.position("/a"), {2, 0, 3}));
    }
}

}  // namespace
}  // namespace troupe::test
