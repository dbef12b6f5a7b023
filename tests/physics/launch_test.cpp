#include "lab.hpp"

#include <troupe/behaviours/character.hpp>

namespace troupe::test {
namespace {

struct Field : Lab {
    explicit Field(const std::string& scenery = floor_actor)
        : Lab{scenery + R"({"name": "hero", "position": [1, 0, 0], "behaviours": ["Character"]})"} {
        steps(5);
    }

    [[nodiscard]] Character& hero() const { return *at("/hero").get<Character>(); }
    float highest_in(int count) {
        float highest = 0;
        for (; count > 0; --count) {
            steps(1);
            highest = std::max(highest, position("/hero").y);
        }
        return highest;
    }
};

float height_for(float speed) {
    return speed * speed / (2 * 9.81F);
}

}  // namespace

TEST_CASE_FIXTURE(Field, "a launch is a spring from the ground, and a second jump in the air") {
    at("/hero").send(Launch{{0, 8, 0}});
    CHECK(std::abs(highest_in(120) - height_for(8)) < 0.01F);
    CHECK(hero().grounded());

    at("/hero").send(Jump{});
    steps(35);
    const float height = position("/hero").y;
    REQUIRE(hero().velocity().y < -1);
    at("/hero").send(Launch{{0, 4, 0}});
    CHECK(std::abs(highest_in(90) - height - height_for(4)) < 0.01F);
}

TEST_CASE_FIXTURE(Field, "writing a character's velocity cuts a jump short") {
    at("/hero").send(Jump{});
    steps(6);
    const float height = position("/hero").y;
    CHECK(within(0.01F, at("/hero").value("Character.velocity").as<glm::vec3>(), {0, 3.02F, 0}));
    at("/hero").set("Character.velocity", glm::vec3{0, 1, 0});
    CHECK(std::abs(highest_in(60) - height - height_for(1)) < 0.01F);
}

TEST_CASE("a knock-back flies on in the air, brakes on the ground, and ends at a wall") {
    Field field{
        floor_actor +
        R"({"position": [-3, 0, 0], "behaviours": [{"type": "Shape", "size": [1, 40, 9]}]},)"};
    SUBCASE("on the ground") {
        field.at("/hero").send(Launch{{10, 0, 0}});
        field.steps(60);
        CHECK(within(0.1F, field.position("/hero"), {1 + (10.0F * 10 / 40), 0, 0}));
        CHECK(field.hero().velocity() == glm::vec3{0});
    }
    SUBCASE("in the air") {
        field.at("/hero").send(Launch{{0, 6, 5}});
        field.steps(60);
        CHECK(std::abs(field.position("/hero").z - 5) < 0.01F);
    }
    SUBCASE("into a wall") {
        field.at("/hero").send(Launch{{-90, 6, 1}});
        field.steps(10);
        CHECK(std::abs(field.position("/hero").x + 2.19F) < 0.01F);
        CHECK(std::abs(field.hero().velocity().x) < 0.01F);
        CHECK(std::abs(field.hero().velocity().z - 1) < 0.01F);
    }
}

TEST_CASE_FIXTURE(Field, "a launch that is not sound is refused, and the character goes on") {
    CHECK_THROWS_AS(hero().set_velocity({0, 101, 0}), Error);
    at("/hero").send(Launch{glm::vec3{std::numeric_limits<float>::quiet_NaN()}});
    steps(5);
    CHECK_SAYS(log, "/hero: Launch is ignored");
    CHECK(hero().enabled);
    CHECK(within(0.001F, position("/hero"), {1, 0, 0}));
}

TEST_CASE("a character turns with a turning platform, and a rising one adds to its jump") {
    Field field{R"({"name": "deck", "position": [0, -0.5, 0], "behaviours": [
        {"type": "Shape", "size": [8, 1, 8]}, {"type": "Body", "kinematic": true}]},)"};
    const glm::vec3 up{0, 1, 0};
    for (int step = 1; step <= 90; ++step) {
        field.at("/deck").set("rotation",
                              glm::angleAxis(glm::radians(static_cast<float>(step)), up));
        field.steps(1);
    }
    CHECK(within(0.01F, field.position("/hero"), {0, 0, -1}));
    CHECK(within(0.001F, field.at("/hero").get<Hierarchy>()->rotation() * glm::vec3{1, 0, 0},
                 {0, 0, -1}));

    for (int step = 1; step <= 12; ++step) {
        if (step == 12) {
            CHECK(within(0.01F, field.hero().velocity(), {0, 3, 0}));
            field.at("/hero").send(Jump{});
        }
        field.at("/deck").set("position", glm::vec3{0, (step * 0.05) - 0.5, 0});
        field.steps(1);
    }
    CHECK(std::abs(field.highest_in(90) - 0.6F - height_for(7)) < 0.1F);
}

TEST_CASE("a light raft carries a character") {
    Field field{
        R"({"name": "raft", "position": [0, -0.1, 0], "behaviours": [{"type": "Shape", "size": [4, 0.2, 4]},
        {"type": "Body", "mass": 10, "velocity": [2, 0, 0]}, {"type": "Joint", "kind": "slider", "axis": [1, 0, 0]}]},)"};
    field.steps(115);
    CHECK(within(0.1F, field.position("/hero"), {5, 0, 0}));
}

TEST_CASE("a character that is wedged between two steep slopes is still, and can jump out") {
    Field field{
        R"({"position": [0, -1, 0], "rotation": [0, 0, -65], "behaviours": [{"type": "Shape", "size": [5, 0.2, 4]}]},
                   {"position": [2, -1, 0], "rotation": [0, 0, 65], "behaviours": [{"type": "Shape", "size": [5, 0.2, 4]}]},)"};
    field.steps(90);
    const float height = field.position("/hero").y;
    for (int step = 0; step < 10; ++step) {
        field.steps(1);
        REQUIRE(field.hero().velocity() == glm::vec3{0});
    }
    field.at("/hero").send(Jump{});
    field.steps(20);
    CHECK(field.position("/hero").y > height + 0.7F);
}

TEST_CASE("a thin trigger sees a character that is launched through it") {
    Field field{floor_actor + R"({"name": "line", "position": [4, 1, 0], "behaviours": [
        {"type": "Shape", "size": [0.01, 2, 2], "trigger": true}]},)"};
    const Probe<Contact> crossed{field.at("/line")};
    field.at("/hero").send(Launch{{100, 1, 0}});
    field.steps(5);
    CHECK(crossed.size() == 1);
}

}  // namespace troupe::test
