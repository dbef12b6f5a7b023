#include "lab.hpp"

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

#include <algorithm>
#include <numbers>

namespace troupe::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// A box of 1 kg at the origin, with a joint of these fields at its middle.
std::string box_with(const std::string& fields) {
    return R"({"name": "box", "behaviours": ["Body", {"type": "Joint", )" + fields + "}]},";
}

/// A small ball, 2 m below a joint at the origin.
std::string pendulum(const std::string& fields, float speed) {
    return R"({"name": "bob", "position": [0, -2, 0], "behaviours": [
        {"type": "Shape", "kind": "sphere", "size": [0.2, 0.2, 0.2]},
        {"type": "Body", "velocity": [)" +
           std::to_string(speed) + R"(, 0, 0]}], "children": [
        {"name": "pivot", "position": [0, 2, 0], "behaviours": [{"type": "Joint", )" +
           fields + "}]}]},";
}

const std::string hinge = R"("kind": "hinge", "axis": [0, 0, 1])";

/// A box that hangs, 2 m to one side, from a kinematic one on another lane.
const std::string pair = R"(
    {"name": "hook", "lane": "a", "behaviours": [{"type": "Body", "kinematic": true}]},
    {"name": "box", "lane": "b", "position": [2, 0, 0],
     "behaviours": ["Body", {"type": "Joint", "other": "/hook"}]},)";

const Joint& joint(const Lab& lab, std::string_view path = "/box") {
    return *lab.at(path).get<Joint>();
}

/// The mean time between its rises through zero, over ten seconds.
float period_of(Lab& lab, const std::function<float()>& value) {
    std::vector<float> rises;
    float before = 0;
    for (int step = 0; step < 600; ++step) {
        lab.steps(1);
        const float now = value();
        if (before < 0 && now >= 0) {
            rises.push_back((static_cast<float>(step) - (now / (now - before))) / 60);
        }
        before = now;
    }
    REQUIRE(rises.size() >= 3);
    return (rises.back() - rises.front()) / static_cast<float>(rises.size() - 1);
}

bool close(float value, float expected, float tolerance) {
    return within(tolerance, {value, 0, 0}, {expected, 0, 0});
}

}  // namespace

TEST_CASE("a pendulum has the textbook's period, on a hinge or a ball") {
    for (const std::string& kind : {hinge, std::string{R"("kind": "ball")"}}) {
        Lab lab{pendulum(kind, 0.4F)};
        const float period = period_of(lab, [&] { return lab.position("/bob").x; });
        CHECK(close(period, 2 * pi * std::sqrt(2 / 9.81F), 0.01F));
        CHECK(within(0.002F, lab.position("/bob/pivot"), {0, 0, 0}));
    }
}

TEST_CASE("a spring has the textbook's period, and stretches by the weight over its stiffness") {
    Lab lab{box_with(R"("kind": "spring", "other_anchor": [0, 3, 0], "stiffness": 20)")};
    const float sag = 9.81F / 20;
    const float period = period_of(lab, [&] { return lab.position("/box").y + sag; });
    CHECK(close(period, 2 * pi * std::sqrt(1 / 20.0F), 0.005F));
    lab.at("/box").set("Joint.damping", 8);
    lab.steps(240);
    CHECK(close(joint(lab).travel(), 3 + sag, 0.005F));
    lab.at("/box").set("Joint.length", 1);
    lab.steps(240);
    CHECK(close(lab.position("/box").y, 2 - sag, 0.005F));
}

TEST_CASE("a spring with only a most length is a rope, and one too stiff stays stable") {
    Lab rope{box_with(R"("kind": "spring", "other_anchor": [0, 1, 0], "max": 3)")};
    rope.steps(120);
    CHECK(within(0.005F, rope.position("/box"), {0, -2, 0}));
    Lab stiff{box_with(R"("kind": "spring", "other_anchor": [0, 1, 0], "stiffness": 1e12,
                          "damping": 1e12)")};
    stiff.steps(120);
    CHECK(within(0.01F, stiff.position("/box"), {0, 0, 0}));
}

TEST_CASE("a fixed joint makes two bodies move as one") {
    Lab lab{box_with(R"("other": "/mate/part")") + R"({"name": "mate", "position": [2, 0, 0],
        "behaviours": ["Body"], "children": [{"name": "part"}]})"};
    lab.switch_gravity_off();
    lab.at("/box").send(Impulse{.linear = {0, 2, 0}});
    lab.steps(60);
    CHECK(within(0.01F, lab.body("/box").velocity() + lab.body("/mate").velocity(), {0, 2, 0}));
    const glm::mat4 box = lab.at("/box").get<Hierarchy>()->world_matrix();
    CHECK(within(0.01F, box * glm::vec4{2, 0, 0, 1}, lab.position("/mate")));
    CHECK(close(box[0].x, std::cos(2 / (2 + (1 / 3.0F))), 0.01F));
}

TEST_CASE("a hinge's motor turns it by the right-hand rule, as far as its limits") {
    Lab lab{box_with(R"("kind": "hinge", "min": -30, "max": 120, "motor_force": 50,
                        "motor_speed": 90)")};
    lab.steps(60);
    CHECK(close(joint(lab).angle(), 90, 0.5F));
    CHECK(within(0.01F, lab.body("/box").angular_velocity(), {0, pi / 2, 0}));
    lab.steps(60);
    CHECK(close(joint(lab).angle(), 120, 0.1F));
    lab.at("/box").set("Joint.motor_speed", -300);
    lab.steps(60);
    CHECK(close(joint(lab).angle(), -30, 0.1F));
    lab.at("/box").set("Joint.motor_target", 45);
    lab.steps(300);
    CHECK(close(joint(lab).angle(), 45, 0.1F));
    CHECK(within(0.001F, lab.position("/box"), {0, 0, 0}));
}

TEST_CASE("a hinge counts its turns at any speed, and its body has the speed that it reports") {
    for (const float speed : {200.0F, -12000.0F, 100000.0F}) {
        Lab lab{box_with(R"("kind": "hinge", "motor_force": 1e6)")};
        lab.at("/box").set("Joint.motor_speed", speed);
        lab.steps(30);
        CHECK(close(joint(lab).angle(), speed / 2, std::abs(speed) / 10000));
        CHECK(close(lab.body("/box").angular_velocity().y, glm::radians(speed), 0.01F));
        const glm::quat turned = glm::angleAxis(glm::radians(speed / 2), glm::vec3{0, 1, 0});
        CHECK(std::abs(glm::dot(lab.at("/box").get<Hierarchy>()->rotation(), turned)) > 0.999F);

        lab.at("/box").set("Joint.min", -900);
        lab.at("/box").set("Joint.motor_speed", -100000);
        lab.steps(speed < 0 ? 900 : 60);
        CHECK(close(joint(lab).angle(), -900, 0.1F));
        CHECK(within(0.001F, lab.body("/box").angular_velocity(), {0, 0, 0}));
    }
}

TEST_CASE("a fast motor keeps a body on its hinge, and at its speed, off the axis too") {
    for (const float speed : {360.0F, 3600.0F, 12000.0F}) {
        Lab lab{pendulum(hinge + R"(, "motor_force": 1e9)", 0)};
        lab.at("/bob/pivot").set("Joint.motor_speed", speed);
        lab.steps(59);
        const glm::vec3 before = lab.position("/bob");
        lab.steps(1);
        INFO(speed);
        CHECK(within(0.005F, lab.position("/bob/pivot"), {0, 0, 0}));
        CHECK(close(joint(lab, "/bob/pivot").angle(), speed, speed / 100));
        CHECK(within(0.01F, lab.body("/bob").velocity(), (lab.position("/bob") - before) * 60.0F));
    }
}

TEST_CASE("a joint's value that cannot be honoured is an error") {
    const auto fault = [](const std::string& fields, const char* text) {
        Lab lab{box_with(fields)};
        lab.steps(5);
        CHECK_SAYS(lab.log, text);
        CHECK(std::ranges::count(lab.log, '\n') == 1);
    };
    fault(R"("kind": "hinge", "min": 10, "max": -10)",
          R"(/box: a Joint's "min" must not be above)");
    fault(R"("kind": "slider", "max": 1, "motor_force": 9, "motor_target": 2)",
          "within its limits");
    fault(R"("kind": "hinge", "motor_force": 9, "motor_speed": 900000)", "cannot go faster");
    fault(R"("kind": "ball", "motor_force": 9)", "only a hinge or a slider");
    fault(R"("kind": "hinge", "motor_force": 9, "motor_target": 2)", "needs a \"motor_speed\"");
    fault(R"("kind": "spring", "max": -1)", "cannot be below 0");
    fault(R"("kind": "ball", "max": 270)", "from 0 to 180");
    fault(R"("kind": "custom", "max_angles": [0, 720, 0])", "more than a turn");
}

TEST_CASE("a chain of light links carries a heavy load without stretching") {
    std::string actors;
    for (int link = 0; link < 12; ++link) {
        actors += R"({"name": "l)" + std::to_string(link) + R"(", "position": [0, )" +
                  std::to_string(-0.25 - (link * 0.5)) + R"(, 0], "behaviours": [
            {"type": "Shape", "size": [0.1, 0.4, 0.1]}, {"type": "Body", "mass": )" +
                  (link == 11 ? "500" : "1") + R"(}], "children": [{"position": [0, 0.25, 0],
            "behaviours": [{"type": "Joint", "kind": "ball")" +
                  (link == 0 ? "" : R"(, "other": "/l)" + std::to_string(link - 1) + '"') +
                  "}]}]},";
    }
    Lab lab{actors};
    SUBCASE("hanging") {}
    SUBCASE("swinging") {
        lab.body("/l11").set_velocity({2, 0, 0});
    }
    for (int step = 0; step < 300; ++step) {
        lab.steps(1);
        REQUIRE(close(glm::length(lab.position("/l11")), 5.75F, 0.05F));
    }
}

TEST_CASE("a hinge that starts outside its limits goes to the nearer, and is not flung") {
    Lab lab{box_with(R"("kind": "hinge", "min": 30, "max": 60)")};
    lab.steps(60);
    CHECK(close(joint(lab).angle(), 30, 0.1F));
}

TEST_CASE("a slow motor never falls asleep") {
    Lab lab{box_with(R"("kind": "hinge", "motor_force": 50, "motor_speed": 1)")};
    lab.steps(600);
    CHECK(close(joint(lab).angle(), 10, 0.1F));
}

TEST_CASE("a slider falls along its axis to its limit, and only a strong motor lifts it") {
    Lab lab{box_with(R"("kind": "slider", "axis": [3, 4, 0], "min": -1, "max": 2,
                        "motor_force": 7, "motor_speed": 1)")};
    lab.steps(300);
    CHECK(within(0.002F, lab.position("/box"), {-0.6F, -0.8F, 0}));
    lab.at("/box").set("Joint.motor_force", 100);
    lab.steps(120);
    CHECK(close(joint(lab).travel(), 1, 0.02F));
    lab.steps(120);
    CHECK(close(joint(lab).travel(), 2, 0.002F));
}

TEST_CASE("a ball swings no farther than its limit") {
    Lab lab{pendulum(R"("kind": "ball", "max": 30)", 5)};
    float farthest = 0;
    for (int step = 0; step < 60; ++step) {
        lab.steps(1);
        farthest = std::max(farthest, lab.position("/bob").x);
    }
    CHECK(close(farthest, 1, 0.05F));
}

TEST_CASE("a custom joint turns right round any one free axis, and keeps its limits") {
    for (int axis = 0; axis < 3; ++axis) {
        Lab lab{box_with(R"("kind": "custom", "min_travel": [0, -0.5, 0])")};
        glm::vec3 unit{0};
        unit[axis] = 1;
        lab.at("/box").set("Joint.min_angles", unit);
        lab.body("/box").set_angular_velocity({3, 3, 3});
        lab.steps(180);
        CHECK(within(0.01F, lab.body("/box").angular_velocity(), unit * 3.0F));
        CHECK(within(0.002F, lab.position("/box"), {0, -0.5F, 0}));

        Lab limited{box_with(R"("kind": "custom")")};
        limited.at("/box").set("Joint.axis", unit);
        limited.at("/box").set("Joint.max_angles", unit * 40.0F);
        limited.body("/box").set_angular_velocity({3, 3, 3});
        limited.steps(60);
        CHECK(close(joint(limited).angle(), 40, 0.5F));
    }
}

TEST_CASE("an angular spring has the textbook's period") {
    for (const std::string kind : {"hinge", "ball"}) {
        Lab lab{box_with(R"("angular_stiffness": 2, "kind": ")" + kind + '"')};
        lab.body("/box").set_angular_velocity({0, 1, 0});
        const float period = period_of(lab, [&] { return joint(lab).angle(); });
        CHECK(close(period, 2 * pi * std::sqrt(1 / 6.0F / 2), 0.01F));
    }
}

TEST_CASE("joined things pass through each other unless they are to collide") {
    Lab lab{floor_actor + R"({"name": "box", "position": [0, 0.5, 0], "behaviours": ["Body",
        {"type": "Joint", "kind": "slider", "other": "/floor", "min": -0.4, "collide": true}]})"};
    lab.steps(200);
    CHECK(close(joint(lab).travel(), 0, 0.01F));
    lab.at("/box").set("Joint.collide", false);
    lab.steps(60);
    CHECK(close(joint(lab).travel(), -0.4F, 0.01F));
}

TEST_CASE("a joint lets go, and says so once, when its other end dies") {
    Lab lab{pair};
    const Probe<JointReleased> released{lab.at("/box")};
    lab.steps(200);
    lab.at("/hook").destroy();
    const std::string file = lab.path() / "game.save";
    save_game(lab.world, file);
    lab.steps(60);
    CHECK(released.size() == 1);
    CHECK_FALSE(joint(lab).joined());
    CHECK(lab.position("/box").y < -4);

    load_game(lab.world, file);
    lab.steps(60);
    CHECK(lab.position("/box").y < -4);
}

TEST_CASE("the other end falls when a joint's own actor dies") {
    Lab lab{R"({"name": "load", "position": [0, -2, 0], "behaviours": ["Body"]},
        {"name": "hook", "behaviours": [{"type": "Body", "kinematic": true}], "children": [
          {"name": "tie", "behaviours": [{"type": "Joint", "other": "/load"}]}]})"};
    lab.steps(200);
    CHECK(within(0.01F, lab.position("/load"), {0, -2, 0}));
    SUBCASE("with its body") {
        lab.at("/hook").destroy();
    }
    SUBCASE("alone") {
        lab.at("/hook/tie").destroy();
    }
    lab.steps(60);
    CHECK(lab.position("/load").y < -6);
}

TEST_CASE("a sleeping body follows a kinematic end on another lane without lag") {
    Lab lab{pair};
    lab.steps(200);
    for (int step = 1; step <= 60; ++step) {
        lab.at("/hook").set("position", glm::vec3{0.05F * static_cast<float>(step), 0, 0});
        lab.steps(1);
    }
    CHECK(within(0.01F, lab.position("/box"), {5, 0, 0}));
}

TEST_CASE("a joint outlasts its body being remade or held, and enabled switches it") {
    Lab lab{pair};
    const Actor box = lab.at("/box");
    lab.steps(5);
    box.set("Body.mass", 20);
    box.set("Shape.offset", glm::vec3{0.2F, 0, 0});
    lab.steps(30);
    CHECK(within(0.02F, lab.position("/box"), {2, 0, 0}));
    box.send(Grabbed{.object = box});
    lab.steps(2);
    box.set("position", glm::vec3{2, 0.5F, 0});
    lab.steps(2);
    box.send(Released{.object = box});
    lab.steps(60);
    CHECK(within(0.02F, lab.position("/box"), {2, 0, 0}));

    box.set("Joint.enabled", false);
    lab.steps(30);
    const glm::vec3 fallen = lab.position("/box");
    CHECK(fallen.y < -1);
    box.set("Joint.enabled", true);
    lab.steps(60);
    CHECK(within(0.03F, lab.position("/box"), fallen));
}

TEST_CASE("a save keeps the pose in which two things were joined") {
    Lab lab{pendulum(hinge + R"(, "max": 25)", 3)};
    lab.steps(10);
    const std::string file = lab.path() / "game.save";
    save_game(lab.world, file);
    const std::uint64_t hash = lab.world.hash();
    lab.steps(50);
    const float angle = joint(lab, "/bob/pivot").angle();
    load_game(lab.world, file);
    CHECK(lab.world.hash() == hash);
    lab.steps(50);
    CHECK(close(joint(lab, "/bob/pivot").angle(), angle, 0.1F));
}

TEST_CASE("a chain across lanes has the same hash on any number of threads") {
    std::string actors = R"({"name": "link0"})";
    for (int link = 1; link < 9; ++link) {
        actors += R"(, {"name": "link)" + std::to_string(link) + R"(", "lane": "l)" +
                  std::to_string(link % 3) + R"(", "position": [)" + std::to_string(link) +
                  R"(, 0, 0], "behaviours": ["Body", {"type": "Joint", "kind": "ball",
                     "other": "/link)" +
                  std::to_string(link - 1) + R"("}]})";
    }
    ScratchFolder folder;
    const std::string scene =
        folder.write("s.json", R"({"troupe": 1, "actors": [)" + actors + "]}");
    const auto hash_on = [&scene](unsigned threads) {
        World world{with_physics(), {.threads = threads, .on_error = OnError::rethrow}};
        load_scene(world, scene);
        for (int step = 0; step < 120; ++step) {
            world.step();
        }
        const glm::vec3 end = world.find("/link8").get<Hierarchy>()->position();
        CHECK((end.y < -1 && glm::length(end) < 8.2F));
        return world.hash();
    };
    CHECK(hash_on(1) == hash_on(4));
}

TEST_CASE("a joint refuses bad values, and says when it has nothing to join") {
    Lab lab{box_with(R"("other": ".")") + R"({"name": "bare", "behaviours": ["Joint"]})"};
    lab.steps(2);
    CHECK_SAYS(lab.log, R"(/box: a Joint's "other" must not be its own body)");
    CHECK_SAYS(lab.log, "/bare: a Joint needs a Body");
    Joint& own = *lab.at("/box").get<Joint>();
    CHECK_THROWS_AS(own.set_settings({.axis = glm::vec3{0}}), Error);
    CHECK_THROWS_AS(own.set_settings({.max = NAN}), Error);
    CHECK_THROWS_AS(own.set_settings({.motor_speed = INFINITY}), Error);
    CHECK_THROWS_AS(own.set_settings({.stiffness = -1}), Error);
    CHECK(own.settings().other == lab.at("/box"));
}

}  // namespace troupe::test
