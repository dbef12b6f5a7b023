#include "spatial/stage.hpp"

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "keep_world away from a mirrored parent keeps the world matrix") {
    const Actor mirror = at({1, 2, 3});
    mirror.set("rotation", turn(40, {1, 1, 0}));
    mirror.set("scale", glm::vec3{-2, 2, 2});
    const Actor child = at({4, 5, 6}, mirror);
    child.set("rotation", turn(70, {0, 1, 2}));
    child.set("scale", glm::vec3{1, 2, 3});
    const glm::mat4 before = matrix(child);
    child.set_parent({}, true);
    CHECK(close(matrix(child), before));
    child.set_parent(mirror, true);
    CHECK(close(matrix(child), before));
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Stage, "keep_world keeps the zeros and signs of the actor's own scale") {
    const Actor parent = at({1, 2, 3});
    parent.set("rotation", turn(120, {1, 1, 1}));
    const Actor child = at({0, 0, 0});
    child.set("scale", glm::vec3{0, -2, 1});
    const glm::mat4 before = matrix(child);
    child.set_parent(parent, true);
    CHECK(close(matrix(child), before));
    CHECK(close(child.get<Hierarchy>()->scale(), {0, -2, 1}));
}

TEST_CASE_FIXTURE(Stage, "keep_world away from a flat parent leaves the actor flat") {
    for (const glm::vec3 scale : {glm::vec3{1, 0, 2}, glm::vec3{0, 0, 2}, glm::vec3{0}}) {
        const Actor parent = at({1, 2, 3});
        parent.set("rotation", turn(25));
        parent.set("scale", scale);
        const Actor child = at({1, 1, 1}, parent);
        const glm::mat4 before = matrix(child);
        child.set_parent({}, true);
        CHECK(close(matrix(child), before));
    }
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Stage, "keep_world under a singular parent is refused and changes nothing") {
    const Actor flat = at({1, 0, 0});
    flat.set("scale", glm::vec3{1, 0, 1});
    const Actor turned = at({0, 0, 0}, flat);
    turned.set("rotation", turn(33, {1, 2, 3}));
    const Actor actor = at({0, 5, 0});
    CHECK_THROWS_AS(actor.set_parent(flat, true), Error);
    CHECK_THROWS_AS(actor.set_parent(turned, true), Error);
    CHECK(actor.parent() == Actor{});
    CHECK(place(actor) == glm::vec3{0, 5, 0});
}

TEST_CASE_FIXTURE(Stage, "a parent that is merely tiny is not singular") {
    const Actor tiny = at({0, 0, 0});
    tiny.set("scale", 1e-6F);
    const Actor actor = at({0, 5, 0});
    actor.set_parent(tiny, true);
    CHECK(close(place(actor), {0, 5, 0}));
}

TEST_CASE_FIXTURE(Stage, "keep_world reports lost shear, and keeps the position") {
    const Actor stretched = at({1, 0, 0});
    stretched.set("scale", glm::vec3{1, 3, 1});
    const Actor child = at({0, 1, 0}, stretched);
    child.set("rotation", turn(45, {0, 0, 1}));
    child.set_parent({}, true);
    CHECK(close(place(child), {1, 3, 0}));
    REQUIRE(log.size() == 1);
    CHECK(log[0].find("shear") != std::string::npos);
    CHECK(world.statistics().warnings == 1);
}

TEST_CASE_FIXTURE(Stage, "keep_world gives a bare actor a pose only when it needs one") {
    const Actor group = bare();
    const Actor leaf = at({0, 1, 0}, group);
    group.set_parent(bare(), true);
    CHECK(group.get<Hierarchy>() == nullptr);
    group.send(SetParent{.parent = at({5, 0, 0}), .keep_world = true});
    world.step();
    CHECK(group.get<Hierarchy>() != nullptr);
    CHECK(place(leaf) == glm::vec3{0, 1, 0});
}

}  // namespace
}  // namespace troupe::test
