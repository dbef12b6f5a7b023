#include "speaker.hpp"

namespace troupe::audio {
namespace {

using namespace std::chrono_literals;

constexpr auto pump_interval = 10ms;
/// A world drops the time of a longer stall, so its sounds must wait for it too.
constexpr auto longest_stall = 300ms;
constexpr auto time_between_looks = 1s;
/// More than this pile up only while the device is being opened.
constexpr std::size_t most_waiting_mixes = 64;

}  // namespace

std::string streaming_failure(const std::string& file) {
    return "cannot play all of " + file + ": it is damaged, or has changed since it was loaded";
}

Speaker::Speaker() : thread_{[this] { run(); }} {}

Speaker::~Speaker() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void Speaker::play(Mix mix, World& world) {
    std::unique_lock lock{mutex_};
    if (waiting_.size() == most_waiting_mixes) {
        waiting_.pop_back();
    }
    waiting_.push_back(std::move(mix));
    const auto notes = std::exchange(notes_, {});
    lock.unlock();
    woken_.notify_one();
    for (const auto& [severity, text] : notes) {
        world.log(severity, text);
    }
}

void Speaker::run() {
    Mix silence;
    Clock::time_point last_mix = Clock::now();
    Clock::time_point last_pump = last_mix;
    while (true) {
        std::unique_lock lock{mutex_};
        woken_.wait_for(lock, pump_interval, [this] { return !waiting_.empty(); });
        const std::vector<Mix> mixes = std::exchange(waiting_, {});
        const bool stopping = stopping_;
        lock.unlock();

        if (stopping &&
            (!mixer_ || mixer_->is_silent() || Clock::now() > last_mix + longest_stall)) {
            mixer_.reset();
            return;
        }
        if (!mixes.empty()) {
            silence = {.reverb = mixes.back().reverb, .hrtf = mixes.back().hrtf};
            keep_device(silence.hrtf);
            last_mix = Clock::now();
        }
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> passed = now - std::exchange(last_pump, now);
        if (!mixer_) {
            continue;
        }
        // Time passes first, so that a voice which one of these mixes stops has its whole fade.
        mixer_->pump(passed.count());
        for (const Mix& mix : mixes) {
            mixer_->apply(mix);
            mixer_->pump(0);
        }
        if (stopping || now > last_mix + longest_stall) {
            mixer_->apply(silence);
        }
        for (const std::string& file : mixer_->take_failed_files()) {
            if (failed_files_.insert(file).second) {
                note(Severity::error, streaming_failure(file));
            }
        }
    }
}

void Speaker::keep_device(bool hrtf) {
    if (Clock::now() < next_look_) {
        return;
    }
    const bool had_device = mixer_ != nullptr;
    try {
        if (!mixer_ || !mixer_->is_current()) {
            mixer_.reset();
            mixer_ = open_mixer(MixerKind::device, hrtf);
            if (std::exchange(has_said_silent_, false) || had_device) {
                note(Severity::info, "the sound device has changed, and sound goes on");
            }
        }
    } catch (const Error& error) {
        if (!std::exchange(has_said_silent_, true)) {
            note(Severity::info, std::string{"the run is silent, since "} + error.what());
        }
    }
    next_look_ = Clock::now() + time_between_looks;
}

void Speaker::note(Severity severity, std::string text) {
    const std::lock_guard lock{mutex_};
    notes_.emplace_back(severity, std::move(text));
}

}  // namespace troupe::audio
