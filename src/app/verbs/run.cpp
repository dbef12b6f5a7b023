#include "base/text.hpp"
#include "core/profile.hpp"
#include "core/worlds.hpp"
#include "os/interrupt.hpp"
#include "outputs/chrome_trace.hpp"
#include "outputs/outputs.hpp"
#include "outputs/wav.hpp"
#include "running/display.hpp"
#include "running/first_clip.hpp"
#include "running/frame_loop.hpp"
#include "running/sharing.hpp"
#include "scene/run_files.hpp"
#include "verbs/verbs.hpp"

#include <troupe/ext/interfaces.hpp>
#include <troupe/scene/dump.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/trace.hpp>

#include <algorithm>
#include <limits>
#include <ostream>
#include <sstream>

namespace troupe::app {
namespace {

using os::Interrupt;

constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

class Tracing {
public:
    Tracing(World& world, std::ostream* out) : world_{world} {
        if (out != nullptr) {
            start_trace(world_, *out);
        } else {
            stop_trace(world_);
        }
    }
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;
    ~Tracing() { stop_trace(world_); }

private:
    World& world_;
};

/// Loads the scene. Returns null unless the run watches its files.
std::unique_ptr<Watch> load(World& world, const RunOptions& options) {
    scene::wait_for_files(world, options.headless && !options.watch);
    if (!options.profile.empty()) {
        // The span of this load waits for the profile to be opened.
        core::set_profile_sink(world, [](const std::string* /*lane*/, auto /*spans*/) {});
    }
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

/// Logs a failure instead of throwing, so that the other outputs are still written.
void attempt(World& world, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        world.log(Severity::error, error.what());
    }
}

/// Calls `run` exactly once: with the open output, or with null if no file is named or the file
/// cannot be opened.
void with_output(World& world, const std::string& file, ext::Writing how,
                 const std::function<void(std::ostream*)>& run) {
    bool has_run = false;
    const auto write = [&](std::ostream& out) {
        has_run = true;
        run(&out);
    };
    if (!file.empty()) {
        attempt(world, [&] { write_output(file, write, how); });
    }
    if (!has_run) {
        run(nullptr);
    }
}

/// Calls `run` with the trace, the profile and the sound file open. They are opened this late so
/// that a scene that fails to load leaves the existing files intact.
void run_observed(World& world, const RunOptions& options, const std::string& early_trace,
                  const std::function<void()>& run) {
    auto* sound = options.audio_out.empty() ? nullptr : ext::find<ext::SoundOutput>(world);
    if (sound == nullptr && !options.audio_out.empty()) {
        throw Error{"cannot mix any sound: the audio module is not on the module path"};
    }
    std::exception_ptr not_begun;
    const auto run_with_sound = [&](std::ostream* out) {
        std::optional<WavWriter> wav;
        if (out != nullptr) {
            wav.emplace(*sound, *out);
        }
        try {
            run();
        } catch (...) {
            not_begun = std::current_exception();
        }
    };
    with_output(world, options.trace, ext::Writing::in_place, [&](std::ostream* trace) {
        const Tracing tracing{world, trace};
        if (trace != nullptr) {
            // A shared run is in real time, so flush each write for anyone who follows the trace.
            *trace << early_trace << (options.is_shared() ? std::unitbuf : std::nounitbuf);
        }
        with_output(world, options.profile, ext::Writing::by_replacing, [&](std::ostream* out) {
            std::optional<ChromeTrace> profile;
            if (out != nullptr) {
                profile.emplace(world, *out);
            }
            with_output(world, options.audio_out, ext::Writing::by_replacing, run_with_sound);
        });
    });
    if (not_begun) {
        std::rethrow_exception(not_begun);
    }
}

void record_and_run(World& world, const RunOptions& options, Display* display, XrDriver& xr,
                    Watch* watch, std::uint64_t last_step) {
    // A replay has a recording already, and a run whose files change could not be replayed.
    const bool is_new_run = !world.replaying() && !options.watch && last_step > world.steps();
    if (const std::string file =
            options.record.empty() && is_new_run ? scene::recording_name(world) : options.record;
        !file.empty()) {
        attempt(world, [&] { start_recording(world, file); });
    }
    share(world, options);
    attempt(world, [&] {
        if (options.headless) {
            run_headless(world, xr, watch, last_step, options.is_shared() || options.watch);
        } else {
            run_in_window(world, *display, xr, watch, last_step);
        }
    });
    stop_recording(world);
    scene::conclude_replay(world);
}

void write_results(World& world, const RunOptions& options, Display* display) {
    const auto write = [&world](const std::string& file,
                                const std::function<void(std::ostream&)>& contents) {
        if (!file.empty()) {
            attempt(world, [&] { write_output(file, contents); });
        }
    };
    write(options.save, [&](std::ostream& out) { out << scene::save_text(world, options.save); });
    write(options.dump, [&](std::ostream& out) { write_dump(world, out); });
    write(options.screenshot, [&](std::ostream& out) { out << display->screenshot(world); });
}

}  // namespace

Status perform(const Registry& registry, const RunOptions& options) {
    check_outputs(options);

    // Declared first, so that it outlives the world.
    std::optional<Interrupt> interrupt;
    std::unique_ptr<Display> display;
    std::ostringstream early_trace;
    // A world never starts more threads than it has lanes.
    const auto threads = std::min<std::uint64_t>(options.threads.value_or(0), Limits{}.lanes);
    World world{registry,
                {.threads = static_cast<unsigned>(threads),
                 .seed = options.seed ? options.seed : recorded_seed(options.input)}};
    if (!options.trace.empty()) {
        start_trace(world, early_trace);
    }
    std::unique_ptr<Watch> watch = load(world, options);
    const std::uint64_t last_input =
        options.input.empty() ? endless
                              : play_inputs(world, options.input, {.compare = !options.no_compare});
    if (const auto clash = find_source_conflict(options, world)) {
        base::print_log("error: " + *clash);
        return Status::wrong_usage;
    }
    // Nothing has been written so far, so Ctrl-C may kill the process during a long load.
    interrupt.emplace(Interrupt::PassOn::closed_pipe);
    const std::uint64_t last_step = last_step_of(world, options, last_input);

    if (!options.headless || !options.screenshot.empty()) {
        display = open_display(options);
        if (!world.find("@renderer")) {
            throw Error{"cannot draw: the renderer's module is not on the module path"};
        }
    }
    // Skip the clip when recording or replaying, because a recording would not include the change.
    // Skip it with --watch too, because playing the clip replaces the file's own nodes.
    if (!options.headless && last_step > world.steps() && options.record.empty() &&
        options.input.empty() && !options.watch) {
        play_first_clip(world, options.file);
    }
    XrDriver xr{world, options, display};
    run_observed(world, options, early_trace.str(), [&] {
        record_and_run(world, options, display.get(), xr, watch.get(), last_step);
    });

    // Write the results first, because disconnecting from the XR runtime may hang or crash.
    write_results(world, options, display.get());
    xr.disconnect();
    Interrupt::abandon_work();
    if (watch) {
        watch->report();
    }
    const bool has_faulty_file = watch && watch->failing();
    watch.reset();
    core::stop_world(world);
    return has_faulty_file || world.statistics().errors > 0 ? Status::failure : Status::success;
}

}  // namespace troupe::app
