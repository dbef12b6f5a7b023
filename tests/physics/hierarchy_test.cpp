#include "lab.hpp"

#include <troupe/ext/feeds.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::test {

TEST_CASE("a body under a moved, turned, scaled or mirrored parent moves as one with none") {
    const std::string body = R"("behaviours": [{"type": "Body", "angular_velocity": [1, 2, 3]}],
                                "children": [{"name": "tip", "position": [0, 0.5, 0]}]})";
    const std::string rest = R"(, "children": [{"name": "in", )" + body +
                             R"(]}, {"name": "out", "position": [-5, 4, 0], "scale": 2, )" + body;
    for (const char* scale : {"2", "[-2, 2, 2]"}) {
        std::string actors =
            floor_actor +
            R"({"name": "p", "position": [5, 4, 0], "rotation": [0, 90, 0], "scale": )";
        Lab lab{actors.append(scale).append(rest)};
        lab.steps(30);
        CHECK(within(1e-3F, lab.position("/p/in/tip") - glm::vec3{10, 0, 0},
                     lab.position("/out/tip")));
        lab.steps(400);
        CHECK(lab.position("/p/in").y == doctest::Approx(1).epsilon(0.01));
    }
}

TEST_CASE("under a parent that is scaled unevenly, a body has the stretched size and rests") {
    Lab lab{floor_actor + R"({"name": "p", "scale": [1, 3, 1], "children": [
                                {"name": "box", "position": [0, 1, 0], "behaviours": ["Body"]}]})"};
    lab.steps(300);
    CHECK(within(0.01F, lab.position("/p/box"), {0, 1.5F, 0}));
    CHECK(lab.at("/p/box").get<Hierarchy>()->scale() == glm::vec3{1});
}

TEST_CASE("a dynamic body stays when its parent moves, and writing its position teleports it") {
    Lab lab{floor_actor + R"({"name": "p", "position": [0, 0, 0], "children": [
                                {"name": "box", "position": [0, 0.5, 0], "behaviours": ["Body"]}]})"};
    lab.steps(200);
    lab.at("/p").set("position", glm::vec3{10, 3, 0});
    lab.at("/p").set("rotation", glm::angleAxis(1.0F, glm::vec3{0, 0, 1}));
    lab.steps(1);
    CHECK(within(0.01F, lab.position("/p/box"), {0, 0.5F, 0}));
    CHECK(
        near(lab.at("/p/box").get<Hierarchy>()->world_rotation() * glm::vec3{0, 1, 0}, {0, 1, 0}));

    lab.at("/p/box").set("position", glm::vec3{0});
    lab.steps(1);
    CHECK(within(0.01F, lab.position("/p/box"), {10, 3, 0}));
    lab.at("/p/box").set_parent({}, true);
    lab.steps(120);
    CHECK(within(0.01F, lab.position("/box"), {10, 0.5F, 0}));
}

TEST_CASE("a body under another body is its own, awake or asleep") {
    Lab lab{floor_actor + R"({"name": "a", "position": [0, 80, 0], "behaviours": [
        {"type": "Body", "angular_velocity": [0, 0, 1]}], "children": [
          {"name": "b", "position": [5, -79.5, 0], "behaviours": ["Body"]}]})"};
    for (int step = 0; step < 200; ++step) {
        lab.steps(1);
        REQUIRE(within(0.01F, lab.position("/a/b"), {5, 0.5F, 0}));
    }
    CHECK(lab.body("/a/b").velocity() == glm::vec3{0});
}

TEST_CASE("children's shapes make a compound, which follows what is added, moved and removed") {
    Lab lab{floor_actor + R"({"name": "table", "position": [0, 3, 0], "behaviours": [
        {"type": "Shape", "size": [4, 0.2, 4]}, "Body"], "children": [
          {"name": "legs", "children": [
            {"name": "a", "position": [-1.5, -1, 0], "scale": [1, 1, 4], "behaviours": ["Shape"]},
            {"name": "b", "position": [1.5, -1, 0], "scale": [1, 1, 4], "behaviours": ["Shape"]}]}]})"};
    const auto settles_at = [&lab](float height) {
        lab.steps(200);
        return within(0.02F, lab.position("/table"), {0, height, 0});
    };
    CHECK(settles_at(1.5F));
    lab.at("/table/legs").set("position", glm::vec3{0, 0.5F, 0});
    CHECK(settles_at(1));
    SUBCASE("destroyed") {
        lab.at("/table/legs").destroy();
        CHECK(settles_at(0.1F));
    }
    SUBCASE("left behind, and taken up again") {
        lab.at("/table/legs").set_parent({}, true);
        lab.at("/legs").set("position", glm::vec3{20, 9, 0});
        CHECK(settles_at(0.1F));
        CHECK(lab.position("/legs/a").y == 8);
        lab.at("/legs").set_parent(lab.at("/table"));
        lab.at("/table/legs").set("position", glm::vec3{0});
        lab.at("/table").set("position", glm::vec3{0, 1.6F, 0});
        CHECK(settles_at(1.5F));
    }
    SUBCASE("static once the body is removed") {
        lab.at("/table").remove<Body>();
        lab.at("/table").set("Shape.enabled", false);
        const Actor ball = lab.world.spawn<Body>({.position = glm::vec3{1.5F, 3, 0}});
        lab.steps(200);
        CHECK(within(0.02F, lab.position(ball.path()), {1.5F, 1.5F, 0}));
    }
}

TEST_CASE("a compound turns about its centre of mass") {
    Lab lab{R"({"name": "hammer", "behaviours": [{"type": "Shape", "kind": "compound"},
        {"type": "Body", "angular_velocity": [0, 2, 0]}], "children": [
          {"position": [1, 0, 0], "behaviours": ["Shape"]},
          {"position": [3, 0, 0], "behaviours": ["Shape"]},
          {"name": "middle", "position": [2, 0, 0]}]})"};
    lab.switch_gravity_off();
    lab.steps(50);
    CHECK(near(lab.position("/hammer/middle"), {2, 0, 0}));
    CHECK(lab.position("/hammer").z > 1);
}

TEST_CASE("scaling an actor scales its shape") {
    Lab lab{floor_actor + R"({"name": "box", "position": [0, 2, 0], "behaviours": ["Body"]})"};
    lab.steps(200);
    lab.at("/box").set("scale", 0.5F);
    lab.steps(100);
    CHECK(within(0.01F, lab.position("/box"), {0, 0.25F, 0}));
}

TEST_CASE("a sleeping body costs the hierarchy nothing") {
    Lab lab{floor_actor + R"({"position": [0, 1, 0], "behaviours": ["Visual", "Body"]})"};
    ext::Feed moves{lab.world, ext::Feed::Of::moves};
    const auto is_written = [&] {
        (void)lab.world.subsystem<Visuals>().draw_list();
        lab.steps(1);
        const std::vector<Actor> moved = moves.take();
        return !moved.empty();
    };
    is_written();
    CHECK(is_written());
    lab.steps(300);
    // A feed keeps the moves of the fall until they are taken.
    CHECK(is_written());
    CHECK(!is_written());
}

}  // namespace troupe::test
