#include "booth.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/visuals/visuals.hpp>

#include <limits>
#include <numbers>

namespace troupe::test {
namespace {

constexpr glm::vec3 up{0, 1, 0};

const DrawList& drawn(Booth& booth, float blend) {
    return booth.world.subsystem<Visuals>().draw_list(blend);
}

glm::vec3 drawn_box(Booth& booth, float blend) {
    return drawn(booth, blend).batches.at(0).instances.at(0).world[3];
}

/// Moves its rig 1 m along X in every step.
struct Stride : Behaviour {
    bool leaps = false;

    static void describe(BehaviourType<Stride>& type) {
        type.name("Stride").property("leaps", &Stride::leaps);
    }

    void update(float /*dt*/) override {
        actor().set("position", glm::vec3{world().steps(), 0, 0});
        if (leaps) {
            actor().get<XrRig>()->cut();
        }
    }
};

}  // namespace

TEST_CASE("the simulator starts focused and tracked, and adds no height to what it is told") {
    Booth booth;
    CHECK(booth.xr.backend() == XrBackend::simulator);
    CHECK(booth.xr.status() == XrStatus::focused);
    CHECK(booth.xr.viewer_motion().tracked());
    CHECK(booth.xr.hand_motion(Hand::left, HandPose::aim).tracked());
    booth.at("/rig").set("position", glm::vec3{10, 0, 0});
    booth.step(SimulateHead{.position = glm::vec3{0, 0.25F, 1}});
    CHECK(near(booth.position("/rig/head"), {10, 0.25F, 1}));
    CHECK(booth.xr.predicted_display_time() == booth.world.time());
    CHECK(booth.xr.predicted_display_period() == 1.0 / 60);
}

TEST_CASE("an untracked hand is empty, says so once, and stays where it was") {
    Booth booth;
    const Probe<XrTracking> hand{booth.at("/rig/right")};
    const Probe<XrTracking> head{booth.at("/rig/head")};
    booth.step(SimulateHand{.position = glm::vec3{1, 1, 1}});
    booth.step(SimulateHand{.position = glm::vec3{9}, .tracked = false});
    booth.steps(2);
    CHECK(booth.xr.hand_motion(Hand::right) == XrMotion{});
    CHECK(booth.xr.hand_motion_at(Hand::right, HandPose::aim, 5) == XrMotion{});
    CHECK(near(booth.position("/rig/right"), {1, 1, 1}));
    REQUIRE(hand.size() == 1);
    CHECK(!hand[0].tracked);

    booth.step(SimulateHand{.position = glm::vec3{4}, .tracked = true});
    CHECK(hand.size() == 2);
    CHECK(booth.xr.hand_motion(Hand::right).linear_velocity == glm::vec3{0});
    CHECK(head.size() == 0);
    booth.step(SimulateHead{.tracked = false});
    REQUIRE(head.size() == 1);
    CHECK(!head[0].hand);
}

TEST_CASE("velocities are those of the step's movement, and carry a pose to another time") {
    Booth booth;
    booth.step(SimulateHand{.position = glm::vec3{0}});
    booth.step(SimulateHand{.position = glm::vec3{0.05F, 0, 0},
                            .rotation = glm::angleAxis(2.0F / 60, up)});
    const XrMotion now = booth.xr.hand_motion(Hand::right);
    CHECK(near(now.linear_velocity.value_or(up), {3, 0, 0}));
    CHECK(near(now.angular_velocity.value_or(up), {0, 2, 0}));

    const XrMotion later = booth.xr.hand_motion_at(Hand::right, HandPose::grip,
                                                   booth.xr.predicted_display_time() + 0.5);
    CHECK(near(later.position.value_or(up), {1.55F, 0, 0}));
    CHECK(glm::angle(later.rotation.value_or(glm::quat{})) == doctest::Approx(1 + 2.0 / 60));

    booth.at("/rig").set("rotation", glm::angleAxis(std::numbers::pi_v<float>, up));
    const XrMotion turned = booth.at("/rig/right").get<XrController>()->world_motion();
    CHECK(near(turned.linear_velocity.value_or(up), {-3, 0, 0}));

    booth.steps(1);
    CHECK(booth.xr.hand_motion(Hand::right).linear_velocity == glm::vec3{0});
}

TEST_CASE("a controller follows the grip or the aim, in its rig's space through any parent") {
    Booth booth;
    const Actor offset = booth.world.spawn({.parent = booth.at("/rig"), .position = glm::vec3{7}});
    const Actor tip = booth.world.spawn<XrController>({.parent = offset});
    tip.set("XrController.pose", "aim");
    xr::Sample sample = runtime_sample();
    sample.right.aim.position = glm::vec3{0, 0, -1};
    booth.step(sample);
    CHECK(near(booth.position(tip.path()), {0, 0, -1}));
    CHECK(near(booth.position("/rig/right"), {0, 0, 0}));
}

TEST_CASE("the hand at x = N in frame N is drawn at N with its children, step or no step") {
    Booth booth;
    xr::Sample sample = runtime_sample();
    for (int frame = 1; frame <= 9; ++frame) {
        const auto x = static_cast<float>(frame);
        sample.right.grip.position = glm::vec3{x, 0, 0};
        sample.viewer = {glm::vec3{x, 2, 0}, glm::quat{1, 0, 0, 0}};
        ext::XrTracking::report(booth.xr, sample);
        const glm::vec3 read = booth.position("/rig/right");
        if (booth.world.advance(1.0 / 90) == 0) {
            CHECK(booth.position("/rig/right") == read);
        }
        CHECK(near(drawn_box(booth, booth.world.blend()), {x, 0.5F, 0}));
        CHECK(near(drawn(booth, booth.world.blend()).camera.value_or(DrawCamera{}).pose[3],
                   {x, 2, 0}));
    }
}

TEST_CASE("the hands glide with a walking rig, and a rig that is cut does not glide") {
    Registry registry = stock_registry();
    registry.add<Stride>();
    World world{registry};
    const Actor rig = world.spawn<XrRig, Stride>();
    world.spawn<XrController, Visual>({.parent = rig});
    world.post(world.find("@xr"), SimulateHand{.position = glm::vec3{0}});
    const auto xs = [&world] {
        world.step();
        const DrawList& list = world.subsystem<Visuals>().draw_list(0.25F);
        return glm::vec3{list.rig.value_or(DrawRig{}).space[3].x,
                         list.batches.at(0).instances.at(0).world[3].x, 0};
    };
    xs();
    CHECK(near(xs(), {1.25F, 1.25F, 0}));
    rig.set("Stride.leaps", true);
    CHECK(near(xs(), {3, 3, 0}));
    rig.set("Stride.leaps", false);
    CHECK(near(xs(), {3.25F, 3.25F, 0}));
}

TEST_CASE("a window shows what the head sees, unless there is a camera") {
    Booth booth;
    CHECK(near(drawn(booth, 1).camera.value_or(DrawCamera{}).pose[3], {0, 1.6F, 0}));
    booth.world.spawn<Camera>({.position = glm::vec3{5}});
    CHECK(near(drawn(booth, 1).camera.value_or(DrawCamera{}).pose[3], {5, 5, 5}));
    CHECK(drawn(booth, 1).rig);
}

TEST_CASE("with XR off nothing is tracked, and the view is from where the head was put") {
    Booth booth;
    booth.at("/rig/head").set("position", glm::vec3{0, 3, 0});
    booth.step(xr::Sample{});
    booth.step(SimulateHead{.position = glm::vec3{8}});
    CHECK(booth.xr.viewer_motion() == XrMotion{});
    CHECK(near(drawn(booth, 1).camera.value_or(DrawCamera{}).pose[3], {0, 3, 0}));
}

TEST_CASE("a tracked hand's joints are drawn while it is visible, and then no more") {
    Booth booth;
    booth.step(SimulateHand{.hand = Hand::left, .position = glm::vec3{3, 0, 0}, .bare = true});
    REQUIRE(drawn(booth, 1).batches.size() == 3);
    const std::vector<DrawInstance> balls = drawn(booth, 1).batches[1].instances;
    REQUIRE(balls.size() == 26);
    CHECK(near(balls[10].world[3], booth.xr.hand_joints(Hand::left)[10].position));
    booth.at("/rig/left").set("visible", false);
    CHECK(drawn(booth, 1).batches.size() == 1);
}

TEST_CASE("a pose that is not finite is refused, and XR goes on") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Booth booth;
    booth.step(SimulateHand{.position = glm::vec3{nan}});
    CHECK_SAYS(booth.log, "SimulateHand: a simulated pose must be finite");
    booth.step(SimulateHand{.position = glm::vec3{1}});
    CHECK(near(booth.position("/rig/right"), {1, 1, 1}));

    xr::Sample sample = runtime_sample();
    sample.right.grip = {glm::vec3{nan}, glm::quat{0, 0, 0, 0}};
    sample.right.joints.resize(3);
    booth.step(sample);
    CHECK(booth.xr.hand_motion(Hand::right) == XrMotion{});
    CHECK(booth.xr.hand_joints(Hand::right).empty());
    CHECK(booth.world.statistics().errors == 1);
}

}  // namespace troupe::test
