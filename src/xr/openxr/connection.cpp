// Combines the parts of the OpenXR back end, and runs them for each frame.

#include "openxr/connection.hpp"

#include "openxr/controllers.hpp"
#include "openxr/eyes.hpp"
#include "openxr/hand_tracker.hpp"
#include "openxr/spaces.hpp"

#include <troupe/ext/xr_tracking.hpp>

namespace troupe::openxr {
namespace {

using ext::XrTracking;

double seconds(XrDuration nanoseconds) {
    return static_cast<double>(nanoseconds) / 1e9;
}

/// A scope guard that makes the GL context current again, after a frame or after the session.
struct ContextRestorer {
    const GlBinding* context;

    ~ContextRestorer() {
        if (context != nullptr) {
            context->restore();
            clear_gl_errors();
        }
    }
};

class OpenXrConnection final : public xr::Connection {
public:
    OpenXrConnection(World& world, const Xr& settings, const xr::Headset::NeedContext& need_context)
        : world_{world},
          runtime_{settings},
          device_{choose_device(runtime_, settings, world)},
          actions_{runtime_, settings, world},
          context_{settings.mode == XrMode::display ? bind(need_context) : nullptr},
          restorer_{context_.get()},
          session_{runtime_, device_, context_.get()},
          spaces_{runtime_, session_.handle()},
          controllers_{runtime_, actions_, session_.handle()} {
        if (device_.tracks_hands) {
            for (const Hand hand : {Hand::left, Hand::right}) {
                runtime_.attempt("tracked hands",
                                 [&] { hands_.emplace_back(runtime_, session_.handle(), hand); });
            }
        }
        if (context_) {
            eyes_.emplace(runtime_, device_, session_, *context_);
        }
    }

    ~OpenXrConnection() override {
        try {
            if (!lost_) {
                session_.leave();
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is destroyed all the same.
        }
        if (context_) {
            context_->restore();
        }
    }

    std::optional<double> await_frame() override {
        return guarded([this] { return sample_frame(); });
    }

    std::optional<Framebuffer> end_frame(const Draw& draw) override {
        return guarded([&] { return show(draw); });
    }

private:
    std::unique_ptr<GlBinding> bind(const xr::Headset::NeedContext& need_context) const {
        need_context(runtime_.has(egl_extension));
        return bind_context(runtime_, device_);
    }

    template <class Work>
    std::invoke_result_t<Work> guarded(Work work) {
        const ContextRestorer afterwards{context_.get()};
        try {
            return work();
        } catch (const std::runtime_error& error) {
            lost_ = dynamic_cast<const xr::HeadsetLost*>(&error) != nullptr;
            // Keep the tracking reference, so that the origin and the player do not move.
            xr::Sample last{.backend = XrBackend::openxr};
            spaces_.describe(last);
            XrTracking::report(world_.subsystem<Xr>(), last);
            throw;
        }
    }

    std::optional<double> sample_frame() {
        Xr& xr = world_.subsystem<Xr>();
        for (const auto& change : session_.drain_events()) {
            spaces_.expect(change);
        }
        if (session_.exiting()) {
            world_.quit();
        }
        spaces_.choose(XrTracking::wanted_reference(xr), world_);

        xr::Sample sample{.backend = XrBackend::openxr, .status = session_.status()};
        const std::optional<XrTime> before = std::exchange(awaited_, std::nullopt);
        if (session_.running() && eyes_) {
            const XrFrameState frame = session_.wait_frame();
            awaited_ = frame.predictedDisplayTime;
            period_ = seconds(frame.predictedDisplayPeriod);
            wants_picture_ = frame.shouldRender != XR_FALSE;
            track(*awaited_, sample);
        } else if (session_.running()) {
            period_ = 1 / world_.steps_per_second();
            track(runtime_.now(), sample);
        }
        sample.time = seconds(locate_info_.time - first_time_.value_or(0));
        sample.period = period_;
        spaces_.describe(sample);
        XrTracking::report(xr, sample);
        if (!awaited_) {
            return std::nullopt;
        }
        return before ? std::max(seconds(*awaited_ - *before), 0.0) : period_;
    }

    void track(XrTime time, xr::Sample& sample) {
        first_time_ = first_time_.value_or(time);
        locate_info_ = spaces_.at(time);
        runtime_.attempt("the head's pose",
                         [&] { sample.viewer = locate(spaces_.viewer(), locate_info_); });
        bool has_input = true;
        runtime_.attempt("controllers",
                         [&] { has_input = controllers_.read(locate_info_, sample); });
        // The event that reports the loss of focus may not have arrived yet.
        if (!has_input && sample.status == XrStatus::focused) {
            sample.status = XrStatus::visible;
        }
        if (sample.status == XrStatus::focused) {
            for (const HandTracker& hand : hands_) {
                runtime_.attempt("tracked hands", [&] { hand.read(locate_info_, sample); });
            }
        }
    }

    std::optional<Framebuffer> show(const Draw& draw) {
        Xr& xr = world_.subsystem<Xr>();
        for (const auto& request : XrTracking::take_vibrations(xr)) {
            if (session_.running()) {
                runtime_.attempt("vibration",
                                 [&] { controllers_.vibrate(request.first, request.second); });
            }
        }
        std::optional<Framebuffer> left;
        if (awaited_ && wants_picture_) {
            left = eyes_->show(locate_info_, {xr.near_plane, xr.far_plane}, draw);
        }
        session_.end_frame();
        return left;
    }

    World& world_;
    // The order matters: each member must outlive the members below it.
    Runtime runtime_;
    Device device_;
    Actions actions_;
    std::unique_ptr<GlBinding> context_;
    ContextRestorer restorer_;
    Session session_;
    Spaces spaces_;
    Controllers controllers_;
    std::vector<HandTracker> hands_;
    std::optional<EyeRenderer> eyes_;

    /// This frame's predicted display time, if the runtime paced the frame.
    std::optional<XrTime> awaited_;
    bool wants_picture_ = false;
    LocateInfo locate_info_;
    std::optional<XrTime> first_time_;
    double period_ = 0;
    bool lost_ = false;
};

}  // namespace

std::unique_ptr<xr::Connection> connect(World& world,
                                        const xr::Headset::NeedContext& need_context) {
    return std::make_unique<OpenXrConnection>(world, world.subsystem<Xr>(), need_context);
}

}  // namespace troupe::openxr
