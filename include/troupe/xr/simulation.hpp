#pragma once

// Messages to `@xr` that drive the simulator. Omitted fields keep their values, and poses are in
// the rig's space. Other back ends ignore these messages.
//
//     {"step": 3, "to": "@xr", "send": "SimulateHand", "with": {"hand": "left", "trigger": 1}}

#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>

#include <string>
#include <vector>

namespace troupe {

/// Changes a simulated hand. The grip and the aim share one pose, whose velocities are measured
/// from the hand's movement in the current step.
struct TROUPE_API SimulateHand {
    Hand hand = Hand::right;
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::optional<bool> tracked{};
    std::optional<bool> primary{};
    std::optional<bool> secondary{};
    std::optional<float> trigger{};
    std::optional<float> squeeze{};
    std::optional<bool> menu{};
    std::optional<glm::vec2> thumbstick{};
    std::optional<bool> thumbstick_pressed{};
    /// The buttons that a finger rests on, besides those that are pressed.
    std::optional<std::vector<ControllerButton>> touched{};
    /// If true, the hand holds no controller: it has tracked joints and no buttons.
    std::optional<bool> bare{};
    /// How far a bare hand's thumb and index finger are closed, from 0 to 1.
    std::optional<float> pinch{};
    /// These two override the measured velocities, until a message moves the hand without them.
    std::optional<glm::vec3> linear_velocity{};
    std::optional<glm::vec3> angular_velocity{};

    static void describe(MessageType<SimulateHand>& type);
};

struct TROUPE_API SimulateHead {
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::optional<bool> tracked{};

    static void describe(MessageType<SimulateHead>& type);
};

struct TROUPE_API SimulateFocus {
    bool focused = true;

    static void describe(MessageType<SimulateFocus>& type);
};

/// Sets one of the scene's vendor bindings.
struct TROUPE_API SimulateAction {
    std::string name{};
    /// As in `XrAction`.
    Value value{};
    std::optional<Hand> hand = Hand::right;

    static void describe(MessageType<SimulateAction>& type);
};

}  // namespace troupe
