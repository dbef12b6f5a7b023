#pragma once

// The head and the hands, the same on every back end:
//
//     const auto& xr = world().subsystem<troupe::Xr>();
//     if (const auto velocity = xr.hand_motion(troupe::Hand::right).linear_velocity) {
//         swing(*velocity);
//     }
//
// What it says comes from the step's recorded sample, so a replay reads the same. It is the
// simulator until a frame loop connects it to a runtime.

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
    /// These, and the vendor bindings, are read when a runtime is connected.
    XrMode mode = XrMode::display;
    XrViewer viewer = XrViewer::head_mounted;
    XrBlend blend = XrBlend::vr;
    /// While false, only vendor bindings report controls and hand poses.
    bool generic_controllers = true;
    /// The nearest and the farthest that the eyes see, in metres.
    float near_plane = 0.05F;
    float far_plane = 1000;

    Xr();
    ~Xr() override;

    static void describe(SubsystemType<Xr>& type);

    [[nodiscard]] const std::vector<VendorBinding>& vendor_bindings() const { return bindings_; }
    /// Throws `Error` for a faulty name, profile, path or type.
    void set_vendor_bindings(std::vector<VendorBinding> bindings);

    /// The one in use: the nearest to the one asked for that the device has.
    [[nodiscard]] TrackingReference tracking_reference() const;
    /// False, and no change, where it is unsupported. `XrRecentered` says when it is in use.
    bool set_tracking_reference(TrackingReference reference);

    /// False for a bare hand, and for a controller that has no such control.
    [[nodiscard]] bool has_squeeze(Hand hand) const;

    [[nodiscard]] XrBackend backend() const;
    [[nodiscard]] XrStatus status() const;

    /// When the frame of this step's sample will be seen, in seconds on the back end's clock.
    [[nodiscard]] double predicted_display_time() const;
    /// The seconds from one frame to the next.
    [[nodiscard]] double predicted_display_period() const;

    /// At the predicted display time.
    [[nodiscard]] XrMotion viewer_motion() const;
    [[nodiscard]] XrMotion hand_motion(Hand hand, HandPose pose = HandPose::grip) const;
    /// Carried from there to `time` by its velocities, as far as they are known.
    [[nodiscard]] XrMotion hand_motion_at(Hand hand, HandPose pose, double time) const;
    /// By `HandJoint`, or none while the fingers are not tracked. Good for this step.
    [[nodiscard]] std::span<const HandJointPose> hand_joints(Hand hand) const;
    /// OpenXR's name for the kind of controller in that hand, or empty with none.
    [[nodiscard]] std::string_view controller_profile(Hand hand) const;

    [[nodiscard]] Polled<bool> button(Hand hand, ControllerButton button) const;
    [[nodiscard]] Polled<bool> touch(Hand hand, ControllerButton button) const;
    [[nodiscard]] Polled<float> axis(Hand hand, ControllerAxis axis) const;
    /// A vendor binding's, as in `XrAction`. Throws `Error` for a name that none has.
    [[nodiscard]] Polled<Value> action(std::string_view name, std::optional<Hand> hand) const;

    /// Throws `Error` for an `action` that is no haptic binding.
    void vibrate(Hand hand, const Vibrate& vibration);
    /// Whether the last vibration asked of that hand lasts into this step.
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
