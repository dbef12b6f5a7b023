#pragma once

// Head and hand tracking, with the same interface on every back end:
//
//     const auto& xr = world().subsystem<troupe::Xr>();
//     if (const auto velocity = xr.hand_motion(troupe::Hand::right).linear_velocity) {
//         swing(*velocity);
//     }
//
// The values come from the step's recorded sample, so a replay reads the same values. `@xr` uses
// the simulator until a frame loop connects it to a runtime.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/messages.hpp>
#include <troupe/xr/settings.hpp>
#include <troupe/xr/simulation.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace troupe {

namespace ext {
class XrTracking;
}
namespace xr {
struct Sample;
struct State;
}  // namespace xr

/// The subsystem `@xr`.
class TROUPE_API Xr final : public Subsystem {
public:
    /// These settings, and the vendor bindings, are read when a runtime is connected.
    XrMode mode = XrMode::display;
    XrViewer viewer = XrViewer::head_mounted;
    XrBlend blend = XrBlend::vr;
    /// While false, only vendor bindings report controls and hand poses.
    bool generic_controllers = true;
    /// The distances to the eyes' near and far clipping planes, in metres.
    float near_plane = 0.05F;
    float far_plane = 1000;

    Xr();
    ~Xr() override;

    static void describe(SubsystemType<Xr>& type);

    [[nodiscard]] const std::vector<VendorBinding>& vendor_bindings() const { return bindings_; }
    /// Throws `Error` for a faulty name, profile, path or type.
    void set_vendor_bindings(std::vector<VendorBinding> bindings);

    /// The reference in use: the closest match to the requested reference that the device supports.
    [[nodiscard]] TrackingReference tracking_reference() const;
    /// Returns false, and changes nothing, if the reference is unsupported. `XrRecentered` is
    /// broadcast when the new reference takes effect.
    bool set_tracking_reference(TrackingReference reference);

    /// Whether the hand holds no controller.
    [[nodiscard]] bool is_bare(Hand hand) const;
    /// A bare hand has a squeeze only if the runtime reports its fist.
    [[nodiscard]] bool has_squeeze(Hand hand) const;

    [[nodiscard]] XrBackend backend() const;
    [[nodiscard]] XrStatus status() const;

    /// The time at which the frame for this step's sample will be displayed, in seconds on the back
    /// end's clock.
    [[nodiscard]] double predicted_display_time() const;
    /// The seconds from one frame to the next.
    [[nodiscard]] double predicted_display_period() const;

    /// At the predicted display time.
    [[nodiscard]] XrMotion viewer_motion() const;
    [[nodiscard]] XrMotion hand_motion(Hand hand, HandPose pose = HandPose::grip) const;
    /// Extrapolates the motion from the predicted display time to `time`, using whichever
    /// velocities are known.
    [[nodiscard]] XrMotion hand_motion_at(Hand hand, HandPose pose, double time) const;
    /// Indexed by `HandJoint`, or empty while the fingers are untracked. Valid for this step only.
    [[nodiscard]] std::span<const HandJointPose> hand_joints(Hand hand) const;
    /// The OpenXR interaction profile of the hand's controller, or empty if there is no controller.
    [[nodiscard]] std::string_view controller_profile(Hand hand) const;

    [[nodiscard]] Polled<bool> button(Hand hand, ControllerButton button) const;
    [[nodiscard]] Polled<bool> touch(Hand hand, ControllerButton button) const;
    [[nodiscard]] Polled<float> axis(Hand hand, ControllerAxis axis) const;
    /// A vendor binding's value, as in `XrAction`. Throws `Error` if no binding has that name.
    [[nodiscard]] Polled<Value> action(std::string_view name, std::optional<Hand> hand) const;

    /// Throws `Error` if `vibration.action` is set and does not name a haptic binding.
    void vibrate(Hand hand, const Vibrate& vibration);
    /// Whether the hand's most recently requested vibration is still running in this step.
    [[nodiscard]] bool vibrating(Hand hand) const;

    void phase(Phase phase, float dt) override;

private:
    friend ext::XrTracking;

    void take_sample(const xr::Sample& sample);
    void simulate_hand(const SimulateHand& change);
    void simulate_head(const SimulateHead& change);
    void simulate_focus(const SimulateFocus& change);
    void simulate_action(const SimulateAction& change);
    template <class Change>
    void simulate(const char* message, Change change);
    void resample();
    void adopt(xr::Sample sample);

    [[nodiscard]] TrackingReference wanted_reference() const { return wanted_reference_; }
    void want_reference(TrackingReference reference);
    void set_backend(XrBackend backend);
    [[nodiscard]] const xr::State& state() const;
    void set_state(const xr::State& state);

    TrackingReference wanted_reference_ = TrackingReference::stage;
    std::vector<VendorBinding> bindings_;

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace troupe
