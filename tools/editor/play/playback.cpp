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
    begin_take();
    start_recording(world(), history_.first_recording());
}

void Playback::begin_take() {
    // Drop a replay's log lines, which were logged during the original play. Also drop the notice
    // that the recording has ended, because a new recording continues it.
    const auto log = [this](Severity severity, std::string_view text) {
        if (!sought_ && !text.starts_with("the recording ends here")) {
            log_(severity, text);
        }
    };
    auto take = std::make_unique<Take>(registry_, WorldOptions{.log = log});
    if (tracing_) {
        start_trace(take->world, trace_);
    }
    take->scene.emplace(take->world, file_, LiveSceneOptions{history_.text(0), true, true});
    take->input = take->world.find("@input");
    if (take_) {
        stop_trace(world());
    }
    take_ = std::move(take);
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
    if (running && !sought_) {
        go_on();
        notice_quitting();
    }
}

void Playback::step() {
    running_ = false;
    if (const std::uint64_t now = sought_.value_or(world().steps()); now < last_step()) {
        seek(now + 1);
    } else if (!sought_ && !world().quitting()) {
        go_on();
        world().step();
        notice_quitting();
    }
}

void Playback::advance(double seconds) {
    if (sought_) {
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
    return kept_until_.value_or(take_->world.steps());
}

void Playback::seek(std::uint64_t step) {
    running_ = false;
    if (std::min(step, last_step()) == sought_.value_or(world().steps())) {
        return;
    }
    sought_ = std::min(step, last_step());
    begin_replay(true);
}

void Playback::begin_replay(bool checked) {
    checked_ = checked;
    try {
        messages_.clear();
        const std::uint64_t last = last_step();
        begin_take();
        if (!kept_until_) {
            history_.keep_recording();
            kept_until_ = last;
        }
        play_inputs(world(), history_.recording_until(*sought_, checked));
        start_recording(world(), history_.first_recording());
    } catch (const std::exception& error) {
        sought_.reset();
        log_(Severity::error, std::string{"cannot go back: "} + error.what());
    }
}

void Playback::replay_some() {
    const auto until = std::chrono::steady_clock::now() + longest_piece;
    while (true) {
        const std::uint64_t now = world().steps();
        while (history_.text_is_due(take_->texts, now)) {
            reload(history_.text(take_->texts++));
        }
        if (checked_ && world().quitting() && quit_at_ != now) {
            log_(Severity::warning,
                 "the replay differs from the play at step " + std::to_string(now) +
                     ": a file has changed since, or a behaviour is not deterministic");
            begin_replay(false);
            return;
        }
        if (now >= *sought_ || world().quitting()) {
            break;
        }
        if (std::chrono::steady_clock::now() > until) {
            return;
        }
        world().step();
    }
    sought_.reset();
    if (running_ || edited_) {
        go_on();
    }
}

void Playback::go_on() {
    if (std::exchange(kept_until_, std::nullopt)) {
        history_.keep_texts(take_->texts);
        quit_at_.reset();
        edited_ = history_.text(take_->texts - 1) != text_;
        // Release the keys that were down at this step of the recording.
        if (take_->input) {
            world().post(take_->input, InputFocus{false});
            world().post(take_->input, InputFocus{true});
        }
    }
    if (std::exchange(edited_, false)) {
        try {
            history_.add_text(world().steps(), text_);
            ++take_->texts;
        } catch (const Error& error) {
            log_(Severity::warning, std::string{"the timeline lacks this edit: "} + error.what());
        }
        reload(text_);
    }
}

void Playback::set_text(std::string text) {
    text_ = std::move(text);
    edited_ = true;
    if (!sought_) {
        go_on();
    }
}

bool Playback::poll() {
    if (sought_ || !take_->scene->poll()) {
        return false;
    }
    record_on();
    return true;
}

void Playback::reload(std::string text) {
    take_->scene->set_text(std::move(text));
    record_on();
}

void Playback::record_on() {
    stop_recording(world());
    try {
        start_recording(world(), history_.next_recording());
    } catch (const std::exception& error) {
        log_(Severity::warning, std::string{"the timeline ends here: "} + error.what());
    }
}

}  // namespace troupe::editor
