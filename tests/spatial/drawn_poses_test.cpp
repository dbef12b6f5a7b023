#include "spatial/changed_actors.hpp"
#include "spatial/stage.hpp"

namespace troupe::test {
namespace {

struct Screen : Stage {
    DrawnPoses poses{spatial()};

    std::vector<Actor> changes() { return changed_actors(poses); }
    glm::vec3 drawn(Actor actor, float blend) const { return poses.matrix(actor, blend)[3]; }
};

TEST_CASE_FIXTURE(Screen, "a frame draws a pose between the last two steps") {
    const Actor parent = at({0, 0, 0});
    const Actor child = at({0, 1, 0}, parent);
    step_with([&] { parent.set("position", glm::vec3{4, 0, 0}); });
    step_with([&] { parent.set("position", glm::vec3{8, 0, 0}); });
    CHECK(drawn(child, 0) == glm::vec3{4, 1, 0});
    CHECK(drawn(child, 0.25F) == glm::vec3{5, 1, 0});
    CHECK(poses.matrix(child, 1) == matrix(child));
    world.step();
    CHECK(drawn(child, 0) == glm::vec3{8, 1, 0});
}

TEST_CASE_FIXTURE(Screen, "an actor that turns keeps its size between steps") {
    const Actor actor = at({0, 0, 0});
    step_with([&] { actor.set("rotation", turn(90)); });
    CHECK(close(poses.matrix(actor, 0.5F), glm::mat4_cast(turn(45))));
}

TEST_CASE_FIXTURE(Screen, "a new actor does not fly in from its slot's last place") {
    const Actor old = at({0, 0, 0});
    step_with([&] {
        old.set("position", glm::vec3{-9, 0, 0});
        old.destroy();
    });
    Actor fresh;
    step_with([&] { fresh = at({6, 0, 0}); });
    CHECK(drawn(fresh, 0.5F) == glm::vec3{6, 0, 0});
}

TEST_CASE_FIXTURE(Screen, "a move between steps is drawn at once") {
    const Actor actor = at({0, 0, 0});
    step_with([&] { actor.set("position", glm::vec3{1, 0, 0}); });
    actor.set("position", glm::vec3{3, 0, 0});
    CHECK(drawn(actor, 0.5F) == glm::vec3{3, 0, 0});
}

TEST_CASE_FIXTURE(Screen, "a step glides from where it began, however its moves are worked out") {
    std::vector<Actor> crowd{at({0, 0, 0})};
    for (int index = 0; index < 300; ++index) {
        crowd.push_back(at({0, 1, 0}, crowd[0]));
    }
    const Actor late_parent = at({0, 0, 0});
    world.step();
    crowd[0].set("position", glm::vec3{2, 0, 0});
    step_with([&] {
        crowd[0].set("position", glm::vec3{99, 0, 0});
        SUBCASE("by one sweep") {}
        SUBCASE("after an early read") {
            CHECK(matrix(crowd[70])[3].x == 99);
        }
        SUBCASE("after a move to a newer parent") {
            crowd[0].set_parent(late_parent);
        }
        crowd[0].set("position", glm::vec3{4, 0, 0});
    });
    for (const Actor actor : crowd) {
        CHECK(drawn(actor, 0.5F).x == 3);
    }
}

TEST_CASE_FIXTURE(Screen, "a mover is reported until it has come to rest, and no other actor is") {
    const Actor mover = at({0, 0, 0});
    const Actor rider = at({0, 1, 0}, mover);
    const Actor still = at({5, 0, 0});
    CHECK(changes() == std::vector{mover, rider, still});
    step_with([&] { mover.set("position", glm::vec3{1, 0, 0}); });
    CHECK(changes() == std::vector{mover, rider});
    CHECK(changes() == std::vector{mover, rider});
    world.step();
    CHECK(changes() == std::vector{mover, rider});
    world.step();
    CHECK(changes().empty());
}

TEST_CASE_FIXTURE(Screen, "hiding a group reports those whom it hides") {
    const Actor group = bare();
    const Actor hidden = bare(group);
    bare(group).set("visible", true);
    changes();
    group.set("visible", false);
    CHECK(changes() == std::vector{group, hidden});
}

TEST_CASE_FIXTURE(Stage, "actors that were there before drawing began are reported") {
    const Actor actor = at({1, 0, 0});
    world.step();
    DrawnPoses poses{spatial()};
    CHECK(changed_actors(poses) == std::vector{actor});
    step_with([&] { actor.set("position", glm::vec3{3, 0, 0}); });
    CHECK(poses.matrix(actor, 0.5F)[3].x == 2);
}

}  // namespace
}  // namespace troupe::test
