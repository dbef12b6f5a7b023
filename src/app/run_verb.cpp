#include "chrome_trace.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "display.hpp"
#include "files.hpp"
#include "first_clip.hpp"
#include "frame_loop.hpp"
#include "scene/saves.hpp"
#include "scene/scene_state.hpp"
#include "sharing.hpp"
#include "verbs.hpp"

#include <troupe/scene/dump.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/trace.hpp>
#include <troupe/scene/world_control.hpp>

#include <algorithm>
#include <limits>
#include <ostream>
#include <sstream>

namespace troupe::app {
namespace {

using detail::Interrupt;

constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

class Tracing {
public:
    Tracing(World& world, std::ostream& out) : world_{world} { start_trace(world_, out); }
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;
    ~Tracing() { stop_trace(world_); }

private:
    World& world_;
};

/// Null unless the run watches its files.
std::unique_ptr<Watch> load(World& world, const RunOptions& options) {
    detail::scene_state(world).waits_for_files = options.headless && !options.watch;
    if (options.watch) {
        return std::make_unique<Watch>(world, options.file);
    }
    load_scene(world, options.file);
    return nullptr;
}

/// The step at which the run ends.
std::uint64_t last_step_of(World& world, const RunOptions& options, std::uint64_t last_input) {
    if (options.steps) {
        return world.steps() + std::min(*options.steps, endless - world.steps());
    }
    if (!options.headless) {
        return endless;
    }
    if (last_input == endless) {
        world.log(Severity::info, "with no --steps, this runs until the world quits, or Ctrl-C");
    }
    return last_input;
}

void record_and_run(World& world, const RunOptions& options, Display* display, XrDriver& xr,
                    Watch* watch, std::uint64_t last_step) {
    if (!options.record.empty()) {
        start_recording(world, options.record);
    }
    share(world, options);
    if (options.headless) {
        run_headless(world, xr, watch, last_step, options.is_shared() || options.watch);
    } else {
        run_in_window(world, *display, xr, watch, last_step);
    }
    xr.disconnect();
    stop_recording(world);
}

void profile_and_run(World& world, const RunOptions& options, Display* display, XrDriver& xr,
                     Watch* watch, std::uint64_t last_step) {
    if (options.profile.empty()) {
        record_and_run(world, options, display, xr, watch, last_step);
        return;
    }
    write_output(options.profile, [&](std::ostream& out) {
        const ChromeTrace profile{world, out};
        record_and_run(world, options, display, xr, watch, last_step);
    });
}

void write_results(World& world, const RunOptions& options, Display* display) {
    if (options.save == "-") {
        write_output("-", [&world](std::ostream& out) { out << detail::save_text(world, "-"); });
    } else if (!options.save.empty()) {
        save_game(world, options.save);
    }
    if (!options.dump.empty()) {
        write_output(options.dump, [&world](std::ostream& out) { write_dump(world, out); });
    }
    if (!options.screenshot.empty()) {
        const std::string png = display->screenshot(world);
        write_output(options.screenshot, [&png](std::ostream& out) { out << png; });
    }
}

}  // namespace

Status perform(const Registry& registry, const RunOptions& options) {
    for (const std::string& file : {options.record, options.trace, options.profile, options.dump,
                                    options.screenshot, options.save}) {
        check_output(file);
    }

    // First, so that it lasts until the world has stopped.
    std::optional<Interrupt> interrupt;
    std::unique_ptr<Display> display;
    std::ostringstream early_trace;
    // No more are started than there are lanes.
    const auto threads = std::min<std::uint64_t>(options.threads.value_or(0), Limits{}.lanes);
    World world{registry,
                {.threads = static_cast<unsigned>(threads),
                 .seed = options.seed ? options.seed : recorded_seed(options.input)}};
    if (!options.trace.empty()) {
        start_trace(world, early_trace);
    }
    const std::unique_ptr<Watch> watch = load(world, options);
    if (!options.headless && detail::is_save(options.file)) {
        // The keys that were down when it was saved are not down now.
        world.post(world.find("@input"), GameLoaded{});
    }
    const std::uint64_t last_input =
        options.input.empty() ? endless : play_inputs(world, options.input);
    // Until here nothing has been written, so Ctrl-C need not wait for a long load.
    interrupt.emplace(Interrupt::PassOn::closed_pipe);
    const std::uint64_t last_step = last_step_of(world, options, last_input);
    if (const auto clash =
            clash_of_files(options, detail::scene_state(world).library.named_files)) {
        detail::print_log("error: " + *clash);
        return Status::wrong_usage;
    }

    if (!options.headless || !options.screenshot.empty()) {
        display = open_display(options);
        if (!world.find("@renderer")) {
            throw Error{"cannot draw: the renderer's module is not on the module path"};
        }
    }
    // A recording would not hold the change, so a run that makes or plays one goes without.
    // So does one that watches, since the clip would take the place of the file's own nodes.
    if (!options.headless && last_step > world.steps() && options.record.empty() &&
        options.input.empty() && !options.watch) {
        play_first_clip(world, options.file);
    }
    XrDriver xr{world, options, display};
    const auto run = [&] {
        profile_and_run(world, options, display.get(), xr, watch.get(), last_step);
    };
    if (options.trace.empty()) {
        run();
    } else {
        // Opened only now, so that a scene that fails to load leaves an older trace whole.
        write_output(options.trace, [&](std::ostream& out) {
            const Tracing tracing{world, out};
            // A run that keeps real time is watched as it goes.
            out << early_trace.str() << (options.is_shared() ? std::unitbuf : std::nounitbuf);
            run();
        });
    }

    write_results(world, options, display.get());
    Interrupt::abandon_work();
    if (watch) {
        watch->report();
    }
    const bool failed = world.statistics().errors > 0 || (watch && watch->failing());
    return failed ? Status::failure : Status::success;
}

}  // namespace troupe::app
