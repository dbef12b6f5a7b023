#include "support/play.hpp"

#include <troupe/behaviours/grid.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

using namespace troupe;
using test::near;

namespace {

struct Table : test::Play {
    Table()
        : Play{R"({"actors": [
            {"name": "room", "color": "#ff0000", "opacity": 0.5, "children": [
              {"name": "grid", "position": [0.1, 2, 0],
               "behaviours": [{"type": "Grid", "spacing": 0.5, "extent": 1, "major_every": 2}],
               "wires": [{"on": "SnapPoint", "to": "/pin", "send": "Set",
                          "with": {"property": "position", "value": {"$from": "point"}}}]}]},
            {"name": "pin", "position": [0.8, 0, 0.2],
             "behaviours": [{"type": "SnapToGrid", "grid": "/room/grid"}]},
            {"name": "hand", "position": [-7.3, 0, 0.3], "lane": "other"},
            {"name": "peg", "lane": "other",
             "behaviours": [{"type": "SnapToGrid", "grid": "/room/grid", "source": "/hand"}]}]})"} {
    }

    const std::vector<DrawLine>& lines() { return world.subsystem<Visuals>().draw_list().lines; }

    Actor actor = at("/room/grid");
    Grid& grid = *actor.get<Grid>();
};

}  // namespace

TEST_CASE_FIXTURE(Table,
                  "a grid draws its lines in the inherited colour, the major ones stronger") {
    REQUIRE(lines().size() == 10);
    CHECK(near(lines()[0].from, {-0.9, 2, -1}));
    CHECK(near(lines()[0].to, {-0.9, 2, 1}));
    CHECK(near(lines()[0].color, {1, 0, 0}));
    CHECK(lines()[2].color.a < 0.25);
    CHECK(lines()[4].color.a == 0.5);
}

TEST_CASE_FIXTURE(Table, "a very fine grid draws a bounded number of lines") {
    actor.set("Grid.spacing", 1e-6);
    actor.set("Grid.extent", 1e30);
    CHECK(lines().size() == 4002);
    CHECK_THROWS_AS(actor.set("Grid.spacing", 0), Error);
}

TEST_CASE_FIXTURE(Table, "a hidden grid snaps, and a disabled one is drawn") {
    at("/room").set("visible", false);
    CHECK(lines().empty());
    CHECK(near(grid.snap({0.8, 5, -0.3}), {0.6, 2, -0.5}));

    at("/room").set("visible", true);
    grid.enabled = false;
    CHECK(lines().size() == 10);
    CHECK(grid.snap({0.8, 5, -0.3}) == glm::vec3{0.8, 5, -0.3});
}

TEST_CASE_FIXTURE(Table, "a point snaps to the nearest crossing of a turned and sheared grid") {
    at("/room").set("scale", glm::vec3{-5, 1, 1});
    actor.set("rotation", Value::List{10, 40, 0});
    const glm::mat4 pose = world.subsystem<Spatial>().world_matrix(actor);
    for (int index = 0; index < 50; ++index) {
        const glm::vec3 point{-3 + (0.13 * index), 2.2, std::sin(index)};
        float least = 1e9;
        for (int x = -20; x <= 20; ++x) {
            for (int z = -20; z <= 20; ++z) {
                least = std::min(
                    least,
                    glm::distance(point, glm::vec3{pose * glm::vec4{x * 0.5, 0, z * 0.5, 1}}));
            }
        }
        CHECK(glm::distance(point, grid.snap(point)) == doctest::Approx(least));
    }
}

TEST_CASE_FIXTURE(Table, "a grid with no height snaps, and one with no area does not") {
    actor.set("scale", glm::vec3{1, 0, 1});
    CHECK(near(grid.snap({0.8, 5, 0}), {0.6, 2, 0}));
    actor.set("scale", glm::vec3{0, 1, 1});
    CHECK(grid.snap({0.8, 5, 0}) == glm::vec3{0.8, 5, 0});
}

TEST_CASE_FIXTURE(Table, "SnapPoint carries its answer to the caller and along wires") {
    at("/pin").set("SnapToGrid.enabled", false);
    SnapPoint question{{3, 0, 3.2}};
    CHECK(actor.call(question));
    CHECK(near(question.point, {3.1, 2, 3}));

    actor.send(SnapPoint{{-3, 0, 0}});
    steps(1);
    CHECK(near(position("/pin"), {-2.9, 2, 0}));
}

TEST_CASE_FIXTURE(Table, "SnapToGrid follows a grid on any lane, until that is disabled or gone") {
    steps(2);
    CHECK(near(position("/pin"), {0.6, 2, 0}));
    CHECK(near(position("/peg"), {-7.4, 2, 0.5}));

    SUBCASE("disabled") {
        actor.set("Grid.enabled", false);
    }
    SUBCASE("gone") {
        actor.destroy();
    }
    steps(2);
    CHECK(near(position("/peg"), position("/hand")));
    CHECK(log.empty());
}
