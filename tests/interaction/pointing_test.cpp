#include "interaction/room.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/push_button.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/visuals/visuals.hpp>

#include <cmath>

using namespace troupe;
using namespace troupe::test;

namespace {

constexpr const char* signs = R"(
    {"name": "front", "position": [0, 1, -3], "behaviours": ["RayTarget"]},
    {"name": "back", "position": [0, 1, -6], "scale": [9, 1, 1], "behaviours": ["RayTarget"]})";
/// A controller touches it at a height of 1.04.
constexpr const char* button = R"(
    {"name": "button", "position": [0, 1, 0], "scale": [0.1, 0.02, 0.1],
     "behaviours": [{"type": "PushButton", "cap": "cap"}], "children": [{"name": "cap"}]})";

struct Curtain : RayProvider {
    Actor actor;

    void cast(const Ray& /*ray*/, std::vector<RayHit>& hits) const override {
        hits.push_back({.actor = actor, .distance = 4});
    }
};

}  // namespace

TEST_CASE("a ray enters boxes, spheres and cylinders where their actors' matrices put them") {
    Play play{R"({"actors": [
        {"position": [0, 0, -5], "rotation": [0, 45, 0], "behaviours": [{"type": "RayTarget", "size": 2}]},
        {"position": [10, 0, -5], "scale": [2, 2, -4], "behaviours": [{"type": "RayTarget", "kind": "sphere"}]},
        {"position": [20, 0, -5], "behaviours": [{"type": "RayTarget", "kind": "cylinder", "size": [2, 1, 2]}]},
        {"position": [30, 0, -5], "scale": 0, "behaviours": ["RayTarget"]}]})"};
    const Rays& rays = play.world.subsystem<Rays>();
    const auto meets = [&](const Ray& ray, glm::vec3 point, glm::vec3 normal) {
        const std::optional<RayHit> hit = rays.cast(ray);
        return hit && near(hit->point, point) && near(hit->normal, glm::normalize(normal));
    };
    CHECK(meets({{0.5F, 0, 0}, {0, 0, -7}}, {0.5F, 0, -5.5F + std::sqrt(2.0F)}, {1, 0, 1}));
    CHECK(meets({{10.6F, 0, 0}}, {10.6F, 0, -3.4F}, {0.6F, 0, 0.4F}));
    CHECK(meets({{20.6F, 0.4F, 0}}, {20.6F, 0.4F, -4.2F}, {0.6F, 0, 0.8F}));
    CHECK(meets({{20.6F, 3, -5}, {0, -1, 0}}, {20.6F, 0.5F, -5}, {0, 1, 0}));
    CHECK(!rays.cast({{20.8F, 3, -5.8F}, {0, -1, 0}}));
    CHECK(!rays.cast({{20, 0.6F, 0}}));
    CHECK(!rays.cast({{10.8F, 0.8F, 0}}));
    CHECK(!rays.cast({{30, 0, 0}}));
    CHECK(!rays.cast({{0, 0, 0}, {0, 0, 1}}));
    CHECK(!rays.cast({{0, 0, -5}}));
    CHECK(!rays.cast({.origin = {10, 0, 0}, .length = 2.9F}));
    CHECK_THROWS_AS(static_cast<void>(rays.cast({.direction = glm::vec3{0}})), Error);
    CHECK_THROWS_AS(static_cast<void>(rays.cast({.origin = glm::vec3{NAN}})), Error);
    CHECK_THROWS_AS(static_cast<void>(rays.cast({.length = -1})), Error);
}

TEST_CASE("the nearest hit of any provider wins, and ties go to the lower id") {
    Play play{R"({"actors": [{"name": "curtain"},
        {"name": "first", "position": [0, 0, -3], "behaviours": ["RayTarget"]},
        {"name": "second", "position": [0, 0, -3], "behaviours": ["RayTarget"]}]})"};
    Rays& rays = play.world.subsystem<Rays>();
    Curtain curtain;
    curtain.actor = play.at("/curtain");
    rays.add(curtain);
    CHECK(rays.cast({})->actor == play.at("/first"));
    play.at("/first").set("RayTarget.enabled", false);
    CHECK(rays.cast({})->actor == play.at("/second"));
    CHECK(rays.cast({}, [](const RayHit& hit) { return hit.distance > 3; })->distance == 4);
    play.at("/second").destroy();
    CHECK(rays.cast({})->actor == curtain.actor);
    rays.remove(curtain);
    CHECK(!rays.cast({}));
}

TEST_CASE("a pointer hovers over the first visible thing, and its rod ends there") {
    Room room{any_lanes(), signs, R"(, "Pointer")"};
    const Actor front = room.at("/things/front");
    const auto& pointer = *room.at("/rig/right").get<Pointer>();
    room.move({9, 1, 0});
    const Probe<Hovered> hovered{front};
    room.move({0, 1, 0});
    room.steps(2);
    REQUIRE(hovered.size() == 1);
    CHECK(hovered[0].hovering);
    CHECK(near(room.drawn().at(0).world[1], {0, 0, -2.5F}));

    room.at("/things").set("visible", false);
    room.at("/things/back").set("visible", true);
    room.steps(1);
    REQUIRE(hovered.size() == 2);
    CHECK(!hovered[1].hovering);
    CHECK(pointer.target() == room.at("/things/back"));
    room.hand({.tracked = false});
    CHECK(!pointer.target());
    CHECK(room.drawn().empty());
}

TEST_CASE("a click is a press and a release on one target that nothing has cancelled") {
    Room room{any_lanes(),
              std::string{signs} + R"(, {"position": [3, 1, 0], "behaviours": ["Grabbable"]})",
              R"(, "Pointer")"};
    const Probe<Clicked> at_target{room.at("/things/front")};
    const Probe<Clicked> clicks{room.at("/rig/right")};
    room.hand({.position = glm::vec3{0.2F, 1, 0}, .trigger = 1});
    CHECK(clicks.empty());
    room.hand({.trigger = 0});
    CHECK(near(at_target.back().point, {0.2F, 1, -2.5F}));

    room.hand({.trigger = 1});
    room.hand({.position = glm::vec3{2, 1, 0}, .trigger = 0});
    room.hand({.trigger = 1});
    room.simulate(SimulateFocus{false});
    room.simulate(SimulateFocus{true});
    room.hand({.trigger = 0});
    room.grab({3, 1, 0});
    room.hand({.trigger = 1});
    room.hand({.trigger = 0});
    CHECK(clicks.size() == 1);
}

TEST_CASE("on a camera the pointer is the mouse") {
    Play play{R"({"actors": [
        {"name": "eye", "lane": "west", "position": [0, 0, 5],
         "behaviours": [{"type": "Camera", "field_of_view": 90}, "Pointer"]},
        {"name": "sign", "position": [4, 2, 0.5], "behaviours": ["RayTarget"]}]})"};
    const Probe<Clicked> clicks{play.at("/sign")};
    const Actor input = play.at("@input");
    input.send(InputResize{{800, 400}});
    input.send(InputPointer{.position = {0.75F, 0.25F}});
    for (const Button key : {Button::mouse_right, Button::mouse_left}) {
        input.send(InputButton{key, true});
        input.send(InputButton{key, false});
    }
    play.steps(1);
    REQUIRE(clicks.size() == 1);
    CHECK(near(clicks[0].point, {4, 2, 1}));

    input.send(InputButton{Button::mouse_left, true});
    input.send(InputFocus{false});
    play.steps(1);
    input.send(InputButton{Button::mouse_left, false});
    play.steps(1);
    CHECK(clicks.size() == 1);
    CHECK(play.log == "");
}

TEST_CASE("through an orthographic camera the mouse points straight ahead, from the cursor") {
    Play play{R"({"actors": [
        {"name": "eye", "position": [0, 0, 5],
         "behaviours": [{"type": "Camera", "orthographic_height": 6}, "Pointer"]},
        {"name": "sign", "position": [3, 1.5, -2], "behaviours": ["RayTarget"]}]})"};
    const Probe<Clicked> clicks{play.at("/sign")};
    const Actor input = play.at("@input");
    input.send(InputResize{{800, 400}});
    input.send(InputPointer{.position = {0.75F, 0.25F}});
    input.send(InputButton{Button::mouse_left, true});
    input.send(InputButton{Button::mouse_left, false});
    play.steps(1);
    REQUIRE(clicks.size() == 1);
    CHECK(near(clicks[0].point, {3, 1.5F, -1.5F}));

    const glm::mat4 projection = play.world.subsystem<Visuals>().draw_list().camera->projection(2);
    const glm::vec4 seen = projection * glm::vec4{3, 1.5F, -6.5F, 1};
    CHECK(near(glm::vec3{seen.x, seen.y, seen.w}, {0.5F, 0.5F, 1}));
}

TEST_CASE("a button is pressed at the end of its travel, and released half way back") {
    Room room{any_lanes(), button};
    const Probe<ButtonPressed> pressed{room.at("/things/button")};
    const Probe<ButtonReleased> released{room.at("/rig/right")};
    room.move({0, 1.1F, 0});
    room.move({0, 1.032F, 0});
    CHECK(pressed.empty());
    CHECK(near(room.position("/things/button/cap"), {0, 0.992F, 0}));
    for (const float height : {1.029F, 1.034F, 1.0F, 1.034F}) {
        room.move({0, height, 0});
    }
    REQUIRE(pressed.size() == 1);
    CHECK(pressed[0].by == room.at("/rig/right"));
    CHECK(released.empty());
    room.move({0, 1.036F, 0});
    CHECK(released.size() == 1);
    room.move({0, 1, 0});
    room.hand({.tracked = false});
    CHECK((pressed.size() == 2 && released.size() == 2));
    CHECK(room.position("/things/button/cap") == glm::vec3{0, 1, 0});
}

TEST_CASE("a hand that comes from the side or from behind presses nothing") {
    Room room{{}, button};
    room.move({0.3F, 1, 0});
    const Probe<ButtonPressed> pressed{room.at("/things/button")};
    for (const glm::vec3 place :
         {glm::vec3{0, 1, 0}, {0, 0.9F, 0}, {0, 1.02F, 0}, {0.2F, 1.1F, 0}, {0.2F, 1, 0}}) {
        room.move(place);
    }
    CHECK(pressed.empty());
}

TEST_CASE("a bare hand pushes a button with its fingertip") {
    Room room{{}, button};
    room.hand({.position = glm::vec3{0, 1.5F, 0}, .bare = true});
    const HandJointPose tip = room.world.subsystem<Xr>().hand_joints(
        Hand::right)[static_cast<std::size_t>(HandJoint::index_tip)];
    const glm::vec3 touching = glm::vec3{0, 1.5F + 1.01F + tip.radius, 0} - tip.position;
    const auto& state = *room.at("/things/button").get<PushButton>();
    room.move(touching - glm::vec3{0, 0.009F, 0});
    CHECK(!state.pressed());
    room.move(touching - glm::vec3{0, 0.011F, 0});
    CHECK(state.pressed());
}

TEST_CASE("each click presses a button for a moment") {
    Room room{any_lanes(), button, R"(, "Pointer")"};
    const Probe<ButtonPressed> pressed{room.at("/things/button")};
    const Probe<ButtonReleased> released{room.at("/things/button")};
    room.move({0, 1, 2});
    for (const float pull : {1.0F, 0.0F, 1.0F, 0.0F}) {
        room.hand({.trigger = pull});
    }
    CHECK((pressed.size() == 2 && released.size() == 1));
    room.steps(10);
    CHECK((pressed.size() == 2 && released.size() == 2));
}
