#include "running/xr_driver.hpp"

#include <troupe/ext/interfaces.hpp>

#include "core/actors.hpp"
#include "core/catalog.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "os/library.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::app {
namespace {

/// In seconds. Looks grow this rare, since a runtime may print an error for each.
constexpr double longest_wait = 10;

const core::Type* subsystem_named(const World& world, std::string_view name) {
    const auto types = core::catalog_of(world).subsystems();
    const auto found = std::ranges::find(types, name, &core::Type::name);
    return found != types.end() ? *found : nullptr;
}

XrChoice choose(World& world, const RunOptions& options) {
    if (world.replaying() && options.xr != XrChoice::off) {
        if (options.xr == XrChoice::openxr) {
            world.log(Severity::info, "a replay has the recorded poses, so no runtime is opened");
        }
        return XrChoice::simulator;
    }
    const bool scripted = options.headless && !options.input.empty();
    return options.xr.value_or(scripted ? XrChoice::simulator : XrChoice::automatic);
}

xr::Headset& headset_of(World& world) {
    auto* headset = ext::find<xr::Headset>(world);
    if (headset == nullptr) {
        throw xr::NoHeadset{"the OpenXR module, " + os::library_file_name("openxr") +
                            ", is not on the module path: build with "
                            "the \"openxr\" option, or name its folder with --modules"};
    }
    return *headset;
}

bool has_ended(Actor xr) {
    return xr.value("xr.state").find("sample")->find("status")->text() == "ended";
}

}  // namespace

XrDriver::XrDriver(World& world, const RunOptions& options, std::unique_ptr<Display>& display)
    : world_{world},
      options_{options},
      display_{display},
      xr_type_{subsystem_named(world, "xr")},
      choice_{choose(world, options)} {
    if (choice_ == XrChoice::off) {
        backend_ = "none";
    } else if (choice_ == XrChoice::simulator) {
        backend_ = "simulator";
    } else if (choice_ == XrChoice::openxr || started_xr() != nullptr) {
        connect();
    }
}

Subsystem* XrDriver::started_xr() const {
    return xr_type_ != nullptr ? core::started_subsystem(world_, *xr_type_) : nullptr;
}

void XrDriver::connect() {
    backend_ = "openxr";
    try {
        connection_ = headset_of(world_).connect([this](bool egl) { need_context(egl); });
        real_time_ = true;
    } catch (const xr::HeadsetLost& loss) {
        end(Severity::warning, loss);
        wait_for_headset();
    } catch (const xr::NoHeadset& absence) {
        if (choice_ == XrChoice::openxr) {
            throw Error{fmt::format("{}; --xr sim runs the simulator", absence.what())};
        }
        backend_ = "simulator";
        world_.log(Severity::info, fmt::format("using the XR simulator, since {}", absence.what()));
        wait_for_headset();
    }
}

void XrDriver::wait_for_headset() {
    const std::chrono::duration<double> wait{seconds_between_looks_};
    seconds_between_looks_ = std::min(seconds_between_looks_ * 1.25, longest_wait);
    next_look_ = {
        std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::milliseconds>(wait),
        world_.steps() + static_cast<std::uint64_t>(wait.count() * world_.steps_per_second())};
}

void XrDriver::look_for_headset() {
    using namespace std::chrono_literals;
    auto* headset = next_look_ && world_.steps() >= next_look_->step &&
                            std::chrono::steady_clock::now() >= next_look_->time
                        ? ext::find<xr::Headset>(world_)
                        : nullptr;
    if (headset != nullptr && !is_present_.valid()) {
        is_present_ = std::async(std::launch::async, [headset] { return headset->is_present(); });
    }
    if (headset == nullptr || is_present_.wait_for(0s) != std::future_status::ready) {
        return;
    }
    if (!is_present_.get()) {
        wait_for_headset();
        return;
    }
    next_look_.reset();
    try {
        connection_ = headset->connect([this](bool egl) { need_context(egl); });
        backend_ = "openxr";
        real_time_ = true;
        seconds_between_looks_ = 1;
        world_.log(Severity::info, "a headset is connected");
    } catch (const std::runtime_error& error) {
        // A runtime that is still starting may refuse at first.
        if (std::exchange(last_refusal_, error.what()) != error.what()) {
            world_.log(Severity::warning,
                       fmt::format("a headset has appeared, but {}", error.what()));
        }
        wait_for_headset();
    }
}

void XrDriver::need_context(bool takes_egl) {
    if (!world_.find("@renderer")) {
        throw xr::NoHeadset{
            "nothing can be drawn: the renderer's module is not on the module path"};
    }
    if (options_.headless && (!display_ || !takes_egl)) {
        try {
            display_ = takes_egl ? open_display(options_) : open_hidden_window(options_);
        } catch (const std::runtime_error& error) {
            throw xr::NoHeadset{takes_egl
                                    ? error.what()
                                    : fmt::format("the OpenXR runtime lacks XR_MNDX_egl_enable"
                                                  ", so it needs an X display ({})",
                                                  error.what())};
        }
    }
    display_->make_current();
}

void XrDriver::update() {
    const Subsystem* xr = connection_ ? nullptr : started_xr();
    if (xr == nullptr || world_.replaying()) {
        return;
    }
    if (backend_.empty()) {
        guarded([this] { connect(); });
    }
    look_for_headset();
    if (!connection_) {
        switch_backend(xr->actor());
    }
}

void XrDriver::switch_backend(Actor xr) {
    // Loading a save restores the back end that the save was made with, so check on every update.
    const bool in_place =
        xr.value("xr.backend").text() == backend_ && (backend_ != "openxr" || has_ended(xr));
    if (!in_place && std::exchange(switched_after_, world_.steps()) != world_.steps()) {
        Value::Map fields{{"backend", backend_}};
        // Keep the tracking reference, so that the origin and the player do not move.
        if (backend_ == "openxr") {
            fields.emplace_back("reference",
                                xr.value("xr.backend").text() == backend_
                                    ? *xr.value("xr.state").find("sample")->find("reference")
                                    : xr.value("xr.tracking_reference"));
        }
        world_.post(xr, world_.message("XrSample", std::move(fields)));
    }
}

std::optional<double> XrDriver::await_frame() {
    std::optional<double> seconds;
    if (connection_) {
        guarded([&] { seconds = connection_->await_frame(); });
    }
    return seconds;
}

bool XrDriver::show(Frame frame) {
    std::optional<Framebuffer> left;
    if (connection_) {
        guarded([&] {
            left = connection_->end_frame(
                [&](const StereoView& view) { display_->draw_eyes(world_, frame, view); });
        });
    }
    if (left) {
        display_->mirror(*left);
    }
    return left.has_value();
}

void XrDriver::disconnect() {
    connection_.reset();
    is_present_ = {};
}

void XrDriver::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const xr::HeadsetLost& loss) {
        end(Severity::warning, loss);
        wait_for_headset();
    } catch (const std::runtime_error& error) {
        end(Severity::error, error);
    }
}

void XrDriver::end(Severity severity, const std::exception& why) {
    if (connection_) {
        switched_after_ = world_.steps();
        disconnect();
    }
    world_.log(severity, fmt::format("{}; the world goes on without XR", why.what()));
}

}  // namespace troupe::app
