#include "lab.hpp"

namespace troupe::test {
namespace {

const std::string ball = R"({"name": "ball", "position": [2, 2.5, 0], "behaviours": [
    {"type": "Shape", "kind": "sphere"}, {"type": "Body", "mass": 2}]},)";

struct Fragile : Behaviour {
    static void describe(BehaviourType<Fragile>& type) {
        type.name("Fragile").handles<&Fragile::shatter>();
    }

    void shatter(const Contact& /*contact*/) {
        actor().destroy();
        world().spawn<Body>({.name = "shard", .position = glm::vec3{9, 1, 9}});
    }
};

}  // namespace

TEST_CASE("both actors hear once that a contact begins, and once that it ends, hidden or not") {
    Lab lab{floor_actor + ball};
    lab.at("/floor").set("visible", false);
    const Probe<Contact> floor_hears{lab.at("/floor")};
    const Probe<Contact> ball_hears{lab.at("/ball")};
    const Probe<ContactEnded> ended{lab.at("/floor")};
    lab.steps(400);
    REQUIRE(floor_hears.size() == 1);
    REQUIRE(ball_hears.size() == 1);
    CHECK(ended.size() == 0);
    CHECK(floor_hears[0].other == lab.at("/ball"));
    CHECK(ball_hears[0].other == lab.at("/floor"));
    CHECK(near(ball_hears[0].normal, {0, 1, 0}));
    CHECK(near(floor_hears[0].normal, {0, -1, 0}));
    CHECK(within(0.06F, ball_hears[0].point, {2, 0, 0}));
    CHECK(ball_hears[0].impulse == doctest::Approx(2 * std::sqrt(2 * 9.81 * 2)).epsilon(0.06));

    lab.at("/ball").set("Body.friction", 1);
    lab.steps(2);
    CHECK(ended.size() == 0);
    SUBCASE("by leaving") {
        lab.at("/ball").send(Impulse{{0, 20, 0}});
    }
    SUBCASE("by dying") {
        lab.at("/ball").destroy();
    }
    lab.steps(10);
    CHECK(ended.size() == 1);
    CHECK(lab.world.statistics().dropped == 0);
}

TEST_CASE("contacts of one step arrive in the order of the actors' ids") {
    Lab lab{floor_actor};
    const Probe<Contact> heard{lab.at("/floor")};
    for (int index = 0; index < 20; ++index) {
        lab.world.spawn<Body>({.position = glm::vec3{(index * 7 % 20 * 2) - 20, 0.6, 0}});
    }
    lab.steps(30);
    REQUIRE(heard.size() == 20);
    for (std::size_t index = 1; index < heard.size(); ++index) {
        CHECK(heard[index - 1].other.id() < heard[index].other.id());
    }
}

TEST_CASE("a body can be destroyed inside its own contact handler") {
    Lab lab{floor_actor + ball, with_physics().add<Fragile>()};
    lab.at("/ball").add<Fragile>();
    lab.steps(200);
    CHECK(!lab.world.find("/ball"));
    CHECK(within(0.01F, lab.position("/shard"), {9, 0.5F, 9}));
    CHECK(lab.log.empty());
}

TEST_CASE("a trigger stops nothing, and reports dynamic, sleeping and kinematic bodies alone") {
    Lab lab{floor_actor + ball + R"(
        {"name": "zone", "position": [2, 1.6, 0], "behaviours": [
           {"type": "Shape", "size": [2, 0.2, 2], "trigger": true}]},
        {"name": "hand", "position": [9, 9, 9], "behaviours": [{"type": "Body", "kinematic": true}]})"};
    const Probe<Contact> began{lab.at("/zone")};
    const Probe<ContactEnded> ended{lab.at("/zone")};
    lab.steps(300);
    CHECK(within(0.01F, lab.position("/ball"), {2, 0.5F, 0}));
    REQUIRE(began.size() == 1);
    CHECK(began[0].impulse == 0);
    CHECK(ended.size() == 1);

    lab.at("/zone").set("position", glm::vec3{2, 0.05F, 0});
    lab.steps(200);
    CHECK(began.size() == 2);
    lab.at("/zone").set("position", glm::vec3{9});
    lab.steps(200);
    REQUIRE(began.size() == 3);
    CHECK(began[2].other == lab.at("/hand"));
    CHECK(ended.size() == 2);
}

TEST_CASE("a trigger rides on its body without reporting it") {
    Lab lab{floor_actor + ball};
    const Actor halo = lab.world.spawn<Shape>({.parent = lab.at("/ball")});
    halo.get<Shape>()->set_settings({.size = glm::vec3{3}, .trigger = true});
    const Actor near_by = lab.world.spawn<Body>({.position = glm::vec3{3.5F, 0.2F, 0}});
    near_by.set("scale", 0.4F);
    const Probe<Contact> began{halo};
    lab.steps(100);
    CHECK(within(0.01F, lab.position("/ball"), {2, 0.5F, 0}));
    REQUIRE(began.size() == 1);
    CHECK(began[0].other == near_by);
}

TEST_CASE("two things meet only if each one's mask has the other's layer") {
    const auto lands = [](const std::string& path, const Value& mask) {
        Lab lab{floor_actor + ball};
        lab.at("/ball").set("Shape.layer", "ghost");
        lab.at(path).set("Shape.mask", mask);
        lab.steps(100);
        return lab.position("/ball").y > 0;
    };
    CHECK(lands("/floor", nullptr));
    CHECK(lands("/floor", Value::List{"water", "ghost"}));
    CHECK(!lands("/floor", Value::List{"default"}));
    CHECK(!lands("/ball", Value::List{}));
}

}  // namespace troupe::test
