#pragma once

#include <troupe/ext/speech.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <deque>
#include <mutex>

namespace troupe::audio {

/// Passes one speaker's samples from the stepping thread to the mixer's.
class SpeechBuffer {
public:
    static constexpr int rate = ext::Speech::samples_per_second;

    void add(std::span<const float> samples) {
        const std::lock_guard lock{mutex_};
        waiting_.insert(waiting_.end(), samples.begin(), samples.end());
        if (waiting_.size() > most_waiting) {
            waiting_.erase(waiting_.begin(), waiting_.end() - lead);
        }
    }

    /// Replaces `frames` with up to that many. A mixer that `has_run_dry` gets none until enough
    /// have arrived to bridge the next late packet.
    void take(std::size_t count, bool has_run_dry, std::vector<glm::vec2>& frames) {
        const std::lock_guard lock{mutex_};
        frames.resize(has_run_dry && waiting_.size() < lead ? 0 : std::min(count, waiting_.size()));
        for (glm::vec2& frame : frames) {
            frame = glm::vec2{waiting_.front()};
            waiting_.pop_front();
        }
    }

private:
    static constexpr std::size_t lead = rate * 80 / 1000;
    /// A longer delay would hinder a conversation, so the oldest samples are dropped.
    static constexpr std::size_t most_waiting = rate * 250 / 1000;

    std::mutex mutex_;
    std::deque<float> waiting_;
};

}  // namespace troupe::audio
