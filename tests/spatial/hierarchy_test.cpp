#include "spatial/stage.hpp"

#include <troupe/behaviours/spin.hpp>

#include <limits>

namespace troupe::test {
namespace {

class Surveyor : public Behaviour {
public:
    glm::vec3 seen{0};

    static void describe(BehaviourType<Surveyor>& type) {
        type.name("Surveyor").needs<Hierarchy>();
    }

    void start() override { seen = actor().get<Hierarchy>()->world_position(); }
};

TEST_CASE("a child reads its place in start, and on the line after its parent moves") {
    World world{stock_registry().add<Surveyor>()};
    const Actor parent = world.spawn({.position = glm::vec3{10, 0, 0}});
    const Actor child = world.spawn<Surveyor>({.parent = parent, .position = glm::vec3{0, 2, 0}});
    CHECK(child.get<Surveyor>()->seen == glm::vec3{10, 2, 0});
    parent.get<Hierarchy>()->set_position({20, 0, 0});
    CHECK(child.get<Hierarchy>()->world_position() == glm::vec3{20, 2, 0});
}

TEST_CASE_FIXTURE(Stage, "a pose scales, then rotates, then moves") {
    const Actor parent = at({10, 0, 0});
    parent.set("rotation", turn(90));
    parent.set("scale", glm::vec3{2, 1, 5});
    CHECK(close(place(at({1, 0, 0}, parent)), {10, 0, -2}));
}

TEST_CASE_FIXTURE(Stage, "one number scales every axis") {
    const Actor actor = bare();
    actor.set("scale", 3);
    CHECK(actor.get<Hierarchy>()->scale() == glm::vec3{3});
}

TEST_CASE_FIXTURE(Stage, "an actor without Hierarchy passes its parent's matrix through") {
    const Actor middle = bare(at({10, 0, 0}));
    const Actor leaf = at({0, 2, 0}, middle);
    CHECK(place(middle) == glm::vec3{10, 0, 0});
    CHECK(place(leaf) == glm::vec3{10, 2, 0});
    middle.set("position", glm::vec3{0, 0, 3});
    CHECK(place(leaf) == glm::vec3{10, 2, 3});
    middle.remove<Hierarchy>();
    CHECK(place(leaf) == glm::vec3{10, 2, 0});
}

TEST_CASE_FIXTURE(Stage, "within one callback a Hierarchy is gone at once, and can be replaced") {
    const Actor parent = at({1, 0, 0});
    const Actor child = at({0, 2, 0}, parent);
    step_with([&] {
        parent.remove<Hierarchy>();
        CHECK(place(child) == glm::vec3{0, 2, 0});
        parent.add<Hierarchy>().set_position({5, 0, 0});
    });
    CHECK(place(child) == glm::vec3{5, 2, 0});
}

TEST_CASE_FIXTURE(Stage, "a scale of 1, 0, 1 keeps the rotation and logs nothing") {
    const Actor parent = at({1, 0, 0});
    const Actor child = at({0, 0, 4}, parent);
    parent.set("rotation", turn(30));
    const glm::mat4 before = matrix(child);
    parent.set("scale", 0);
    world.step();
    CHECK(place(child) == glm::vec3{1, 0, 0});
    parent.set("scale", 1);
    world.step();
    CHECK(matrix(child) == before);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Stage, "a pose that is not finite is refused and changes nothing") {
    const Actor actor = at({1, 2, 3});
    const glm::mat4 before = matrix(actor);
    auto& pose = *actor.get<Hierarchy>();
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        CHECK_THROWS_AS(pose.set_position({0, bad, 0}), Error);
        CHECK_THROWS_AS(pose.set_scale({0, 0, bad}), Error);
        CHECK_THROWS_AS(pose.set_pose({9, 9, 9}, {1, bad, 0, 0}), Error);
        CHECK_THROWS_AS(pose.set_pose({bad, 9, 9}, turn(10)), Error);
    }
    CHECK_THROWS_AS(pose.set_rotation({0, 0, 0, 0}), Error);
    pose.set_scale(pose.scale());
    CHECK(matrix(actor) == before);
}

TEST_CASE_FIXTURE(Stage, "a rotation is brought to unit length once, and then keeps its bits") {
    auto& pose = *at({0, 0, 0}).get<Hierarchy>();
    pose.set_rotation({3e30F, 1e30F, 4e30F, 2e30F});
    const glm::quat first = pose.rotation();
    CHECK(glm::length(first) == doctest::Approx(1));
    pose.set_rotation(first);
    CHECK(pose.rotation() == first);
}

TEST_CASE_FIXTURE(Stage, "reparenting under a descendant is refused and changes nothing") {
    const Actor top = at({1, 0, 0});
    const Actor leaf = at({0, 1, 0}, top);
    CHECK_THROWS_AS(top.set_parent(leaf, true), Error);
    CHECK(top.parent() == Actor{});
    CHECK(place(leaf) == glm::vec3{1, 1, 0});
}

TEST_CASE_FIXTURE(Stage, "a chain as deep as the limit follows its root") {
    const Actor root = at({0, 0, 0});
    Actor tip = root;
    for (int depth = 2; depth < 4096; ++depth) {
        tip = at({1, 0, 0}, tip);
    }
    root.set_parent(at({0, 7, 0}));
    CHECK(place(tip) == glm::vec3{4094, 7, 0});
    root.set("position", glm::vec3{0, 0, 1});
    world.step();
    CHECK(place(tip) == glm::vec3{4094, 7, 1});
}

TEST_CASE_FIXTURE(Stage, "a matrix that is read at once has the bits that a step gives it") {
    const Actor top = at({0.1F, 0.2F, 0.3F});
    const Actor leaf = at({0.7F, 0.5F, 0.3F}, at({1.1F, 0, 0}, top));
    top.set("rotation", turn(33, {1, 2, 3}));
    const glm::mat4 early = matrix(leaf);
    world.step();
    CHECK(matrix(leaf) == early);
}

TEST_CASE_FIXTURE(Stage, "null, dead and foreign actors are at the origin") {
    const Actor dead = at({1, 0, 0});
    dead.destroy();
    at({2, 0, 0});
    Stage other;
    for (const Actor actor : {Actor{}, dead, other.at({3, 0, 0})}) {
        CHECK(matrix(actor) == glm::mat4{1});
    }
}

TEST_CASE_FIXTURE(Stage, "a dump has each actor's world matrix by columns, and its visibility") {
    const Actor parent = at({10, 2, 0});
    parent.set("visible", false);
    Value::Map entries;
    spatial().dump(bare(parent), entries);
    const Value dumped{entries};
    CHECK(dumped.find("world")->as<std::vector<float>>() ==
          std::vector<float>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 2, 0, 1});
    CHECK_FALSE(dumped.find("visible")->as<bool>());
}

TEST_CASE_FIXTURE(Stage, "Spin turns an actor about its own axis") {
    const Actor planet = world.spawn<Spin>({.rotation = turn(90, {0, 0, 1})});
    planet.get<Spin>()->axis = {0, 5, 0};
    planet.get<Spin>()->degrees_per_second = 90;
    const Actor pole = at({0, 1, 0}, planet);
    const Actor equator = at({1, 0, 0}, planet);
    for (int step = 0; step < 60; ++step) {
        world.step();
    }
    CHECK(close(place(pole), {-1, 0, 0}));
    CHECK(close(place(equator), {0, 0, -1}));
}

TEST_CASE_FIXTURE(Stage, "Spin with no axis stands still") {
    const Actor actor = world.spawn<Spin>();
    actor.get<Spin>()->axis = {0, 0, 0};
    world.step();
    CHECK(matrix(actor) == glm::mat4{1});
}

TEST_CASE("a pose that a subclass sets in its constructor counts") {
    struct Raised : Hierarchy {
        Raised() { set_position({0, 3, 0}); }
        static void describe(BehaviourType<Raised>& type) {
            type.name("Raised").extends<Hierarchy>();
        }
    };
    World world{Registry{}.add<Raised>()};
    const Hierarchy& raised = *world.spawn<Raised>().get<Hierarchy>();
    CHECK(raised.world_position() == glm::vec3{0, 3, 0});
    CHECK(raised.scale() == glm::vec3{1});
}

}  // namespace
}  // namespace troupe::test
