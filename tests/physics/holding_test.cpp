// Bodies in an XR player's hands, and the room that the player needs.

#include "lab.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/behaviours/mechanisms.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/visuals/visuals.hpp>
#include <troupe/xr/xr.hpp>

#include <fmt/core.h>

namespace troupe::test {
namespace {

constexpr glm::vec3 start{0, 1, -0.5F};

/// A 10 cm cube at `start`.
std::string cube(float mass, const std::string& more = "", const std::string& body = "") {
    return fmt::format(
        R"({{"name": "it", "lane": "things", "position": [0, 1, -0.5], "behaviours": [
        {{"type": "Grabbable", "hands": 2}}, {{"type": "Shape", "size": 0.1}}, {{"type": "Body", "mass": {}{}}}{}]}},)",
        mass, body, more);
}

/// Its face is at z = -1.
const std::string thin_wall =
    R"({"position": [0, 1, -1.01], "behaviours": [{"type": "Shape", "size": [9, 9, 0.02]}]},)";

/// It is 0.8 m wide, with its hinge at the origin and its handle at x = 0.7.
const std::string hinged_door = R"({"name": "it", "position": [0.4, 1, 0], "behaviours": [
    {"type": "Grabbable", "points": [{"position": [0.3, 0, 0]}]}, {"type": "Shape", "size": [0.8, 1.9, 0.04]},
    {"type": "Body", "mass": 25}],
  "children": [{"name": "hinge", "position": [-0.4, 0, 0],
                "behaviours": [{"type": "Joint", "kind": "hinge", "min": 0, "max": 100}]}]},)";

struct Holder : Lab {
    explicit Holder(const std::string& actors, const std::string& right = "")
        : Lab{floor_actor + actors + R"(
            {"name": "rig", "behaviours": ["XrRig"], "children": [
              {"name": "head", "behaviours": ["XrHead"]},
              {"name": "left", "behaviours": [{"type": "XrController", "hand": "left"}, "Grabber"]},
              {"name": "right", "behaviours": ["Grabber")" +
              right + "]}]}"} {}
    Holder(const Holder&) = delete;
    Holder& operator=(const Holder&) = delete;
    ~Holder() { CHECK(log == ""); }

    void hand(const SimulateHand& change) {
        world.find("@xr").send(change);
        world.step();
    }
    void grab(glm::vec3 place = start) { hand({.position = place, .squeeze = 1}); }
    void move(glm::vec3 to, int count) {
        const glm::vec3 from = at("/rig/right").get<Hierarchy>()->position();
        for (int step = 1; step <= count; ++step) {
            hand({.position =
                      glm::mix(from, to, static_cast<float>(step) / static_cast<float>(count))});
        }
    }
    [[nodiscard]] bool holds() const { return at("/it").get<Grabbable>()->grabber().alive(); }
    [[nodiscard]] float hinge() const { return at("/it/hinge").get<Joint>()->angle(); }
    [[nodiscard]] float fade() { return world.subsystem<Visuals>().draw_list().rig.value().fade; }
};

glm::vec3 handle_at(float degrees, float radius = 0.7F) {
    return {radius * std::cos(glm::radians(degrees)), 1, -radius * std::sin(glm::radians(degrees))};
}

}  // namespace

TEST_CASE("a drawer with a joint stays on its rail, and stays open when it is let go") {
    Lab lab{""};
    load_scene(lab.world, CASES "/held-drawer-leaves-rail/scene.json");
    play_inputs(lab.world, CASES "/held-drawer-leaves-rail/hand.jsonl");
    for (const int count : {45, 75}) {
        lab.steps(count);
        CHECK(within(0.002F, lab.position("/drawer"), {0.2F, 1, -0.2F}));
    }
}

TEST_CASE("a teleport under an overhang is refused, unless the player fits there") {
    Lab lab{""};
    load_scene(lab.world, CASES "/teleport-head-in-solid/scene.json");
    bool fits = false;
    SUBCASE("with a character") {}
    SUBCASE("with none") {
        lab.at("/player").remove("Character");
    }
    SUBCASE("the character passes through its layer") {
        lab.at("/overhang").set("Shape.layer", "leaves");
        lab.at("/player").set("Character.mask", std::vector<std::string>{"default"});
        fits = true;
    }
    SUBCASE("it is high enough") {
        lab.at("/overhang").set("position.y", 2.85);
        fits = true;
    }
    play_inputs(lab.world, CASES "/teleport-head-in-solid/hand.jsonl");
    lab.steps(30);
    CHECK((lab.position("/player").z < -1.4F) == fits);
    CHECK((lab.position("/player").z == 0) != fits);
}

TEST_CASE("a light body is where the hand has it after every step, however the hand moves") {
    for (const float mass : {0.01F, 1.0F, 5.0F}) {
        Holder holder{cube(mass, "", R"(, "damping": 0.9, "center_of_mass": [0.03, 0, 0])")};
        const glm::vec3 offset{0, 0, -0.12F};
        holder.grab(start - offset);
        for (int step = 1; step < 90; ++step) {
            const auto time = static_cast<float>(step);
            const glm::vec3 place{std::sin(time / 5), 1.5F + (step % 30 == 0 ? 1.0F : 0),
                                  time / 50};
            const glm::quat turn =
                glm::angleAxis(time / 4, glm::normalize(glm::vec3{1, 2, time / 30}));
            holder.hand({.position = place, .rotation = turn});
            REQUIRE(within(1e-4F, holder.position("/it"), place + (turn * offset)));
        }
    }
}

TEST_CASE("a body is drawn fixed to the hand only while it keeps up") {
    Holder holder{thin_wall + cube(1, R"(, "Visual")")};
    const auto drawn_z = [&holder] {
        auto& visuals = holder.world.subsystem<Visuals>();
        const DrawList& list = visuals.draw_list(0.5F);
        const DrawIndex index = visuals.index_of(holder.at("/it")).value();
        return list.batches[index.batch].instances[index.instance].world[3].z;
    };
    holder.grab();
    drawn_z();
    holder.move({0, 1, -0.7F}, 1);
    CHECK(drawn_z() == doctest::Approx(-0.7));
    holder.move({0, 1, -1.1F}, 20);
    holder.move({0, 1, -1.3F}, 1);
    CHECK(drawn_z() == doctest::Approx(-0.95).epsilon(0.002));
}

TEST_CASE("a held body stops at a thin wall, lies still there, and is let go if the hand goes on") {
    for (const float mass : {0.02F, 1.0F, 20.0F}) {
        INFO(mass);
        Holder holder{thin_wall + cube(mass, "", R"(, "bounce": 0.8)")};
        const Probe<Released> released{holder.at("/it")};
        holder.grab();
        holder.move({0, 1, -1.3F}, 4);
        holder.steps(40);
        for (int step = 0; step < 30; ++step) {
            holder.steps(1);
            REQUIRE(within(0.002F, holder.position("/it"), {0, 1, -0.95F}));
        }
        holder.move(start, 4);
        holder.steps(40);
        CHECK(within(0.01F, holder.position("/it"), start));
        CHECK(released.empty());

        holder.move({0, 1, -2}, 1);
        holder.steps(120);
        REQUIRE(released.size() == 1);
        CHECK(released[0].cancelled);
        CHECK(holder.position("/it").z > -0.96F);
        CHECK(holder.position("/it").y < 0.9F);
    }
}

TEST_CASE("a body that is let go as the hand passes through a wall stays on its own side") {
    Holder holder{thin_wall + cube(1) + R"({"position": [0, 1, -1.2], "behaviours": ["Socket"]},)"};
    holder.grab();
    holder.hand({.position = glm::vec3{0, 1, -1.2F}, .squeeze = 0});
    holder.steps(60);
    CHECK(holder.position("/it").z > -0.96F);
}

TEST_CASE("a heavy body lags, and one that is too heavy for one hand needs two") {
    Holder holder{
        cube(70) +
        R"({"position": [0, 0.9, -0.5], "behaviours": [{"type": "Shape", "size": [1, 0.1, 1]}]},)"};
    holder.grab();
    holder.move({0, 1.3F, -0.5F}, 30);
    holder.steps(30);
    CHECK(within(0.005F, holder.position("/it"), start));
    holder.move(start, 30);
    holder.hand({.hand = Hand::left, .position = start, .squeeze = 1});
    holder.world.find("@xr").send(
        SimulateHand{.hand = Hand::left, .position = glm::vec3{0, 1.3F, -0.5F}});
    holder.move({0, 1.3F, -0.5F}, 1);
    CHECK(holder.position("/it").y < 1.1F);
    holder.steps(120);
    CHECK(within(0.02F, holder.position("/it"), {0, 1.3F, -0.5F}));
}

TEST_CASE("a held body pushes a light crate along, and not one that is too heavy") {
    for (const int mass : {3, 500}) {
        Holder holder{cube(0.1F) + fmt::format(R"({{"name": "crate", "position": [0, 0.2, -1],
            "behaviours": [{{"type": "Shape", "size": 0.4}}, {{"type": "Body", "mass": {}}}]}},)",
                                               mass)};
        holder.grab();
        holder.move({0, 0.15F, -0.5F}, 20);
        holder.move({0, 0.15F, -1.05F}, 120);
        CHECK(within(0.03F, holder.position("/crate"), {0, 0.2F, mass == 3 ? -1.3F : -1}));
    }
}

TEST_CASE("a door with a joint follows a hand that is off its arc, and keeps to its hinge") {
    Holder holder{hinged_door};
    holder.steps(1);
    holder.grab(handle_at(0));
    for (int degrees = 1; degrees <= 70; ++degrees) {
        holder.hand(
            {.position = handle_at(static_cast<float>(degrees), 0.85F) + glm::vec3{0, 0.1F, 0}});
        REQUIRE(within(0.002F, holder.position("/it/hinge"), {0, 1, 0}));
    }
    holder.steps(30);
    CHECK(std::abs(holder.hinge() - 70) < 1);
    SUBCASE("it stops at its limit") {
        holder.move(handle_at(125), 30);
        holder.steps(30);
        CHECK(std::abs(holder.hinge() - 100) < 0.5F);
        CHECK(holder.holds());
    }
    SUBCASE("a hand that is flicked as it opens does not slam it") {
        holder.hand({.squeeze = 0, .angular_velocity = glm::vec3{0, -30, 0}});
        holder.steps(30);
        CHECK(std::abs(holder.hinge() - 70) < 1.5F);
    }
    SUBCASE("a teleport leaves it as it is") {
        holder.at("/rig").set("position", glm::vec3{3, 0, 3});
        holder.steps(30);
        CHECK(std::abs(holder.hinge() - 70) < 1.5F);
        CHECK_FALSE(holder.holds());
    }
}

TEST_CASE("what is joined to a held body, or seated on it, goes along through a teleport") {
    Holder holder{thin_wall + cube(1, R"(, "Socket")") + R"(
        {"name": "bob", "position": [0, 0.7, -0.5], "behaviours": [{"type": "Shape", "size": 0.1}, "Body"],
         "children": [{"position": [0, 0.3, 0], "behaviours": [{"type": "Joint", "kind": "ball", "other": "/it"}]}]},
        {"name": "cap", "position": [0.5, 1, -0.5], "behaviours": ["Grabbable", {"type": "Shape", "size": 0.12}, "Body"]},)"};
    holder.world.find("@xr").send(
        SimulateHand{.hand = Hand::left, .position = glm::vec3{0.5F, 1, -0.5F}, .squeeze = 1});
    holder.grab();
    holder.at("/it").set("Socket.radius", 1);
    holder.hand({.hand = Hand::left, .squeeze = 0});
    holder.steps(30);
    CHECK(within(0.002F, holder.position("/it"), start));
    holder.at("/rig").set("position", glm::vec3{0, 0, -4});
    holder.steps(30);
    CHECK(within(0.002F, holder.position("/it"), {0, 1, -4.5F}));
    CHECK(within(0.002F, holder.position("/cap"), {0, 1, -4.5F}));
    CHECK(within(0.01F, holder.position("/bob"), {0, 0.7F, -4.5F}));
}

TEST_CASE("a teleport to the foot of a wall leaves a held body on the player's side") {
    Holder holder{thin_wall + cube(1)};
    holder.grab();
    holder.at("/rig").set("position.z", -0.7);
    holder.steps(30);
    CHECK(holder.holds());
    CHECK(holder.position("/it").z == doctest::Approx(-0.95).epsilon(0.002));
}

TEST_CASE("a body that is held under a table stays there through a pause") {
    Holder holder{cube(1) + R"({"position": [0, 1.2, -0.5],
                                "behaviours": [{"type": "Shape", "size": [1, 0.05, 1]}]},)"};
    holder.world.find("@xr").send(SimulateHead{.position = glm::vec3{0, 1.7F, 0}});
    holder.grab();
    holder.steps(5);
    holder.world.pause();
    holder.steps(5);
    holder.world.pause(false);
    holder.steps(30);
    CHECK(within(0.002F, holder.position("/it"), start));
}

TEST_CASE("a hand's own shape does not push what it holds") {
    Holder holder{cube(1),
                  R"(, {"type": "Shape", "size": 0.15}, {"type": "Body", "kinematic": true})"};
    holder.grab();
    holder.move({1, 1, -0.5F}, 20);
    CHECK(within(1e-4F, holder.position("/it"), {1, 1, -0.5F}));
}

TEST_CASE("a kinematic body is carried through a wall") {
    Holder holder{thin_wall + cube(1, "", R"(, "kinematic": true)")};
    holder.grab();
    holder.move({0, 1, -2}, 20);
    CHECK(near(holder.position("/it"), {0, 1, -2}));
}

TEST_CASE("a mechanism's body does not fall, and pushes what is in its way") {
    Holder holder{cube(1, R"(, {"type": "Slidable", "axis": [1, 0, 0]})") + R"(
        {"position": [1.1, 0.9, -0.5], "behaviours": [{"type": "Shape", "size": [2, 0.1, 1]}]},
        {"name": "box", "position": [0.3, 1, -0.5], "behaviours": [{"type": "Shape", "size": 0.1}, "Body"]},)"};
    holder.steps(30);
    holder.grab();
    holder.move({0.5F, 1.2F, -0.5F}, 100);
    CHECK(near(holder.position("/it"), {0.5F, 1, -0.5F}));
    CHECK(within(0.02F, holder.position("/box"), {0.6F, 1, -0.5F}));
    holder.hand({.squeeze = 0});
    holder.move({0, 2, 0}, 1);
    holder.at("/it").set("position.z", 3);
    holder.at("/it").remove<interaction::Slidable>();
    holder.steps(90);
    CHECK(holder.position("/it").y < 0.1F);
}

TEST_CASE("a body is fetched from afar, but not through a wall, and a door is not") {
    const auto fetches = [](const std::string& actors, glm::vec3 from) {
        Holder holder{actors};
        holder.switch_gravity_off();
        holder.at("/rig/right").set("Grabber.range", 5);
        holder.steps(1);
        holder.grab(from);
        holder.steps(240);
        return holder.holds() && glm::distance(holder.position("/it"), from) < 0.5F;
    };
    CHECK(fetches(cube(1), {0, 1, 3}));
    CHECK(fetches(cube(40), {0, 1, 3}));
    CHECK_FALSE(
        fetches(cube(1) + R"({"position": [0, 1, 1], "behaviours": ["Shape"]},)", {0, 1, 3}));
    Holder holder{hinged_door};
    holder.at("/rig/right").set("Grabber.range", 5);
    holder.steps(1);
    holder.grab({0.7F, 1, 3});
    CHECK_FALSE(holder.holds());
}

TEST_CASE("a save while a body is pressed against a wall goes on exactly") {
    Holder holder{thin_wall + cube(8)};
    holder.grab();
    holder.move({0.2F, 1, -1.2F}, 10);
    const std::string file = holder.path() / "game.save";
    save_game(holder.world, file);
    const auto go_on = [&holder] {
        holder.move({0.5F, 1.2F, -1.8F}, 20);
        holder.steps(30);
        return holder.world.hash();
    };
    const std::uint64_t hash = go_on();
    load_game(holder.world, file);
    CHECK(go_on() == hash);
}

TEST_CASE("the view darkens as the head goes into a wall, and not for what is loose") {
    Holder holder{thin_wall + cube(1)};
    const auto fade_at = [&holder](glm::vec3 head) {
        holder.world.find("@xr").send(SimulateHead{.position = head});
        holder.steps(1);
        return holder.fade();
    };
    CHECK(fade_at(start) == 0);
    CHECK(fade_at({0, 1.6F, -0.9F}) == doctest::Approx(0.5).epsilon(0.05));
    CHECK(fade_at({0, 1.6F, -1.01F}) == 1);
    CHECK(fade_at({0, -0.5F, 0}) == 1);
    holder.at("/rig").set("XrRig.wall_fade", false);
    CHECK(holder.fade() == 0);
}

}  // namespace troupe::test
