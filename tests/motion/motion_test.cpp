#include "support/play.hpp"

#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/radar.hpp>

using namespace troupe;
using namespace troupe::test;

TEST_CASE("a follower keeps its speed and heading in the world, whatever its parent's pose") {
    Play play{R"({"actors": [{"name": "prey", "position": [10, 0, 0]},
        {"name": "group", "rotation": [20, 70, 0], "scale": 3, "children": [
          {"name": "hunter", "children": [{"name": "nose", "position": [0, 0, -1]}],
           "behaviours": [{"type": "Follow", "target": "/prey", "speed": 4, "distance": 2}]}]}]})"};
    Probe<Arrived> arrived{play.at("/group/hunter")};
    play.steps(60);
    CHECK(near(play.position("/group/hunter"), {4, 0, 0}));
    CHECK(near(play.position("/group/hunter/nose"), {7, 0, 0}));
    CHECK(arrived.empty());
    play.steps(120);
    CHECK(near(play.position("/group/hunter"), {8, 0, 0}));
    CHECK(arrived.size() == 1);
}

TEST_CASE("a follower lets go when its target dies") {
    Play play{R"({"actors": [{"name": "prey", "position": [10, 0, 0]},
        {"name": "hunter", "behaviours": [{"type": "Follow", "target": "../prey", "speed": 6}]}]})"};
    Probe<TargetLost> lost{play.at("/hunter")};
    play.steps(10);
    play.at("/prey").destroy();
    play.steps(10);
    CHECK(lost.size() == 1);
    CHECK(play.at("/hunter").get<Follow>()->target == Actor{});
    CHECK(near(play.position("/hunter"), {1, 0, 0}));
    CHECK(play.log.empty());
}

TEST_CASE("a radar reports who enters, who leaves and who dies") {
    Play play{R"({"actors": [
        {"name": "tower", "tags": ["plane"], "behaviours": [{"type": "Radar", "radius": 5, "tag": "plane"}]},
        {"name": "bird", "position": [1, 0, 0]},
        {"name": "far", "position": [4, 0, 0], "tags": ["plane"], "visible": false},
        {"name": "close", "position": [0, 2, 0], "tags": ["plane"]}]})"};
    const Actor close = play.at("/close");
    const Actor far = play.at("/far");
    const auto& radar = *play.at("/tower").get<Radar>();
    Probe<Entered> entered{play.at("/tower")};
    Probe<Left> left{play.at("/tower")};
    play.steps(3);
    REQUIRE(entered.size() == 2);
    CHECK(entered[0].other == close);
    CHECK(entered[1].count == 2);
    CHECK(radar.nearest() == close);

    close.destroy();
    play.steps(1);
    CHECK(radar.nearest() == far);
    far.set("position", glm::vec3{6, 0, 0});
    play.steps(2);
    REQUIRE(left.size() == 2);
    CHECK(left[0].other == close);
    CHECK(left[1].count == 0);
    CHECK(radar.seen().empty());
}
