#pragma once

// The back end that needs no device. It is plain saved state, which the `Simulate…` messages change
// and from which a sample is made.

#include "sample.hpp"

#include <troupe/xr/simulation.hpp>

namespace troupe::xr {

/// The step in which a change is made or a sample is taken.
struct StepTime {
    std::uint64_t step = 0;
    float step_seconds = 1;
};

struct SimulatedPose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    bool tracked = true;
    /// The pose before step `moved_in`, the last step in which the pose changed.
    glm::vec3 from_position{0};
    glm::quat from_rotation{1, 0, 0, 0};
    std::optional<std::uint64_t> moved_in{};
    std::optional<glm::vec3> linear_velocity{};
    std::optional<glm::vec3> angular_velocity{};

    /// Throws `Error`, and changes nothing, for a pose that is not finite.
    void change(const SimulateHead& change, StepTime now);
    [[nodiscard]] XrMotion motion(StepTime now) const;

    static void describe(StructType<SimulatedPose>& type);
};

struct SimulatedHand {
    SimulatedPose pose{};
    bool primary = false;
    bool secondary = false;
    bool menu = false;
    bool thumbstick_pressed = false;
    float trigger = 0;
    float squeeze = 0;
    glm::vec2 thumbstick{0};
    std::vector<ControllerButton> touched{};
    bool bare = false;
    float pinch = 0;

    void change(const SimulateHand& change, StepTime now);
    [[nodiscard]] HandSample sample(Hand hand, bool generic_controllers, StepTime now) const;

    static void describe(StructType<SimulatedHand>& type);
};

struct Simulator {
    SimulatedPose head{.position = {0, 1.6F, 0}};
    SimulatedHand left{.pose = {.position = {-0.2F, 1.4F, -0.45F}}};
    SimulatedHand right{.pose = {.position = {0.2F, 1.4F, -0.45F}}};
    bool focused = true;
    std::vector<ActionSample> actions{};

    /// The sample's times stay 0. The simulator uses the world's clock, and storing the time would
    /// change the state on every step.
    [[nodiscard]] Sample sample(bool generic_controllers, StepTime now) const;

    static void describe(StructType<Simulator>& type);
};

}  // namespace troupe::xr
