#pragma once

#include "mixer.hpp"

#include <troupe/core/error.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace troupe::audio {

/// Plays mixes on the system's sound device. It has a thread of its own, so that neither a slow
/// frame nor a slow device holds up the other.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    /// Fades out first.
    ~Speaker();

    /// Also logs what has happened to the device. If no further mix follows, the sound fades out.
    void play(Mix mix, World& world);

private:
    using Clock = std::chrono::steady_clock;

    void run();
    void keep_device(bool hrtf);
    void note(Severity severity, std::string text);

    std::mutex mutex_;
    std::condition_variable woken_;
    bool stopping_ = false;
    std::vector<Mix> waiting_;
    std::vector<std::pair<Severity, std::string>> notes_;

    // Only the thread uses these.
    std::unique_ptr<Mixer> mixer_;
    Clock::time_point next_look_{};
    bool has_said_silent_ = false;
    std::set<std::string> failed_files_;

    std::thread thread_;
};

/// The error for a file that loaded, and then could not be streamed.
[[nodiscard]] std::string streaming_failure(const std::string& file);

}  // namespace troupe::audio
