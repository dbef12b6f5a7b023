#include "playback.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/trace.hpp>

#include <algorithm>
#include <chrono>

namespace troupe::editor {
namespace {

/// After a stall the world drops the lost time, because catching up would stall it again.
constexpr double longest_frame = 0.25;
/// A long replay runs in pieces, so that the window can respond between them.
constexpr std::chrono::milliseconds longest_piece{200};

}  // namespace

Playback::Playback(const Registry& registry, std::string file, std::string text, Log log)
    : registry_{registry},
      file_{std::move(file)},
      text_{std::move(text)},
      log_{std::move(log)},
      history_{text_} {
    begin_run();
    start_recording(world(), history_.first_recording());
}

void Playback::begin_run() {
    // Drop a replay's log lines, which were logged during the original play. Also drop the notice
    // that the recording has ended, because a new recording continues it.
    const auto log = [this](Severity severity, std::string_view text) {
        if (!seek_target_ && !text.starts_with("the recording ends here")) {
            log_(severity, text);
        }
    };
    auto run = std::make_unique<Run>(registry_, WorldOptions{.log = log});
    if (tracing_) {
        start_trace(run->world, trace_);
    }
    run->scene.emplace(run->world, file_, LiveSceneOptions{history_.text(0), true, true});
    run->input = run->world.find("@input");
    if (run_) {
        stop_trace(world());
    }
    run_ = std::move(run);
    ++generation_;
}

void Playback::set_tracing(bool tracing) {
    tracing_ = tracing;
    if (tracing) {
        // A new trace numbers its deliveries from the start again.
        messages_.clear();
        start_trace(world(), trace_);
    } else {
        stop_trace(world());
    }
}

void Playback::set_running(bool running) {
    running_ = running;
    if (running && !seek_target_) {
        resume_from_here();
        notice_quitting();
    }
}

void Playback::step() {
    running_ = false;
    if (const std::uint64_t now = seek_target_.value_or(world().steps()); now < last_step()) {
        seek(now + 1);
    } else if (!seek_target_ && !world().quitting()) {
        resume_from_here();
        world().step();
        notice_quitting();
    }
}

void Playback::advance(double seconds) {
    if (seek_target_) {
        replay_some();
    } else if (running_) {
        world().advance(std::min(seconds, longest_frame));
        notice_quitting();
    }
}

void Playback::notice_quitting() {
    if (world().quitting()) {
        running_ = false;
        quit_at_ = world().steps();
        log_(Severity::info, "the world has quit");
    }
}

std::uint64_t Playback::last_step() const {
    return kept_until_.value_or(run_->world.steps());
}

void Playback::seek(std::uint64_t step) {
    running_ = false;
    if (std::min(step, last_step()) == seek_target_.value_or(world().steps())) {
        return;
    }
    seek_target_ = std::min(step, last_step());
    begin_replay(true);
}

void Playback::begin_replay(bool checked) {
    checked_ = checked;
    try {
        messages_.clear();
        const std::uint64_t last = last_step();
        begin_run();
        if (!kept_until_) {
            history_.keep_recording();
            kept_until_ = last;
        }
        play_inputs(world(), history_.recording_until(*seek_target_, checked));
        start_recording(world(), history_.first_recording());
    } catch (const std::exception& error) {
        seek_target_.reset();
        log_(Severity::error, std::string{"cannot go back: "} + error.what());
    }
}

void Playback::replay_some() {
    const auto until = std::chrono::steady_clock::now() + longest_piece;
    while (true) {
        const std::uint64_t now = world().steps();
        while (history_.text_is_due(run_->texts, now)) {
            reload(history_.text(run_->texts++));
        }
        if (checked_ && world().quitting() && quit_at_ != now) {
            log_(Severity::warning,
                 "the replay differs from the play at step " + std::to_string(now) +
                     ": a file has changed since, or a behaviour is not deterministic");
            begin_replay(false);
            return;
        }
        if (now >= *seek_target_ || world().quitting()) {
            break;
        }
        if (std::chrono::steady_clock::now() > until) {
            return;
        }
        world().step();
    }
    seek_target_.reset();
    if (running_ || edited_) {
        resume_from_here();
    }
}

void Playback::resume_from_here() {
    if (std::exchange(kept_until_, std::nullopt)) {
        history_.keep_texts(run_->texts);
        quit_at_.reset();
        edited_ = history_.text(run_->texts - 1) != text_;
        // Release the keys that were down at this step of the recording.
        if (run_->input) {
            world().post(run_->input, InputFocus{false});
            world().post(run_->input, InputFocus{true});
        }
    }
    if (std::exchange(edited_, false)) {
        try {
            history_.add_text(world().steps(), text_);
            ++run_->texts;
        } catch (const Error& error) {
            log_(Severity::warning, std::string{"the timeline lacks this edit: "} + error.what());
        }
        reload(text_);
    }
}

void Playback::set_text(std::string text) {
    text_ = std::move(text);
    edited_ = true;
    if (!seek_target_) {
        resume_from_here();
    }
}

bool Playback::poll() {
    if (seek_target_ || !run_->scene->poll()) {
        return false;
    }
    restart_recording();
    return true;
}

void Playback::reload(std::string text) {
    run_->scene->set_text(std::move(text));
    restart_recording();
}

void Playback::restart_recording() {
    stop_recording(world());
    try {
        start_recording(world(), history_.next_recording());
    } catch (const std::exception& error) {
        log_(Severity::warning, std::string{"the timeline ends here: "} + error.what());
    }
}

}  // namespace troupe::editor
