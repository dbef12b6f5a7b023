// The descriptions of the public messages and structs.

#include <troupe/xr/xr.hpp>

namespace troupe {

void XrMotion::describe(StructType<XrMotion>& type) {
    type.name("XrMotion")
        .field("position", &XrMotion::position)
        .field("rotation", &XrMotion::rotation)
        .field("linear_velocity", &XrMotion::linear_velocity)
        .field("angular_velocity", &XrMotion::angular_velocity);
}

void HandJointPose::describe(StructType<HandJointPose>& type) {
    type.name("HandJointPose")
        .field("position", &HandJointPose::position)
        .field("rotation", &HandJointPose::rotation)
        .field("radius", &HandJointPose::radius);
}

void VendorBindingPath::describe(StructType<VendorBindingPath>& type) {
    type.name("VendorBindingPath")
        .field("profile", &VendorBindingPath::profile, {.doc = "An OpenXR interaction profile"})
        .field("path", &VendorBindingPath::path,
               {.doc = "One of the profile's input or output paths"});
}

void VendorBinding::describe(StructType<VendorBinding>& type) {
    type.name("VendorBinding")
        .field("name", &VendorBinding::name)
        .field("type", &VendorBinding::type)
        .field("paths", &VendorBinding::paths);
}

void XrButton::describe(MessageType<XrButton>& type) {
    type.name("XrButton")
        .doc("A controller's button went down or up.")
        .field("hand", &XrButton::hand)
        .field("button", &XrButton::button)
        .field("pressed", &XrButton::pressed)
        .field("cancelled", &XrButton::cancelled,
               {.doc = "True if released because focus or the controller was lost"});
}

void XrTouch::describe(MessageType<XrTouch>& type) {
    type.name("XrTouch")
        .doc("A finger came to rest on a button, or left it.")
        .field("hand", &XrTouch::hand)
        .field("button", &XrTouch::button)
        .field("touched", &XrTouch::touched);
}

void XrAxis::describe(MessageType<XrAxis>& type) {
    type.name("XrAxis")
        .doc("A controller's trigger, squeeze or stick moved.")
        .field("hand", &XrAxis::hand)
        .field("axis", &XrAxis::axis)
        .field("value", &XrAxis::value);
}

void XrAction::describe(MessageType<XrAction>& type) {
    type.name("XrAction")
        .doc("One of the scene's vendor bindings changed.")
        .field("name", &XrAction::name)
        .field("value", &XrAction::value, {.doc = "A bool, a number, [x, y] or an XrMotion"})
        .field("hand", &XrAction::hand,
               {.doc = "Null if the binding's path belongs to neither hand"});
}

void XrTracking::describe(MessageType<XrTracking>& type) {
    type.name("XrTracking")
        .doc("Tracking of a hand or the head was lost or regained.")
        .field("hand", &XrTracking::hand, {.doc = "Null for the head"})
        .field("tracked", &XrTracking::tracked);
}

void XrFocus::describe(MessageType<XrFocus>& type) {
    type.name("XrFocus")
        .doc("Broadcast when the application loses or regains the controllers' input focus.")
        .field("focused", &XrFocus::focused);
}

void XrSessionChanged::describe(MessageType<XrSessionChanged>& type) {
    type.name("XrSessionChanged")
        .doc("Broadcast when the back end or its status changes.")
        .field("backend", &XrSessionChanged::backend)
        .field("status", &XrSessionChanged::status);
}

void XrRecentered::describe(MessageType<XrRecentered>& type) {
    type.name("XrRecentered").doc("Broadcast when the origin of the tracking space has moved.");
}

void Vibrate::describe(MessageType<Vibrate>& type) {
    type.name("Vibrate")
        .doc(
            "Starts a vibration, replacing the previous one. A duration or amplitude of 0 stops "
            "the vibration.")
        .field("seconds", &Vibrate::seconds, {.min = 0})
        .field("frequency", &Vibrate::frequency,
               {.doc = "In hertz; 0 lets the device choose", .min = 0})
        .field("amplitude", &Vibrate::amplitude, {.min = 0, .max = 1})
        .field("action", &Vibrate::action, {.doc = "A haptic vendor binding to use"});
}

void SimulateHand::describe(MessageType<SimulateHand>& type) {
    type.name("SimulateHand")
        .doc("Changes a simulated hand. Fields that are left out keep their values.")
        .field("hand", &SimulateHand::hand)
        .field("position", &SimulateHand::position, {.doc = "In the rig's space"})
        .field("rotation", &SimulateHand::rotation)
        .field("tracked", &SimulateHand::tracked)
        .field("primary", &SimulateHand::primary)
        .field("secondary", &SimulateHand::secondary)
        .field("trigger", &SimulateHand::trigger, {.min = 0, .max = 1})
        .field("squeeze", &SimulateHand::squeeze, {.min = 0, .max = 1})
        .field("menu", &SimulateHand::menu)
        .field("thumbstick", &SimulateHand::thumbstick, {.min = -1, .max = 1})
        .field("thumbstick_pressed", &SimulateHand::thumbstick_pressed)
        .field("touched", &SimulateHand::touched,
               {.doc = "The buttons being touched, in addition to those that are pressed"})
        .field("bare", &SimulateHand::bare,
               {.doc = "If true, the hand has tracked joints and holds no controller"})
        .field("pinch", &SimulateHand::pinch,
               {.doc = "How far a bare hand is pinching", .min = 0, .max = 1})
        .field(
            "linear_velocity", &SimulateHand::linear_velocity,
            {.doc = "Overrides the measured velocity, until the hand is moved without this field"})
        .field("angular_velocity", &SimulateHand::angular_velocity,
               {.doc = "Overrides the measured spin, until the hand is moved without this field"});
}

void SimulateHead::describe(MessageType<SimulateHead>& type) {
    type.name("SimulateHead")
        .doc("Changes the simulated head. Fields that are left out keep their values.")
        .field("position", &SimulateHead::position, {.doc = "In the rig's space"})
        .field("rotation", &SimulateHead::rotation)
        .field("tracked", &SimulateHead::tracked);
}

void SimulateFocus::describe(MessageType<SimulateFocus>& type) {
    type.name("SimulateFocus")
        .doc("Simulates losing or regaining the controllers' input focus.")
        .field("focused", &SimulateFocus::focused);
}

void SimulateAction::describe(MessageType<SimulateAction>& type) {
    type.name("SimulateAction")
        .doc("Sets a vendor binding in the simulator.")
        .field("name", &SimulateAction::name)
        .field("value", &SimulateAction::value,
               {.doc = "The binding's new value, in the same form as in XrAction"})
        .field("hand", &SimulateAction::hand);
}

}  // namespace troupe
