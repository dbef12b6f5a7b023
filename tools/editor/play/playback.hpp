#pragma once

// A scene being played, or a recording of it being watched, on a timeline. The later steps of a
// play remain reachable until the play takes another course.

#include "breakpoints.hpp"
#include "change_search.hpp"
#include "message_log.hpp"

#include <troupe/scene/live_scene.hpp>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace troupe::editor {

/// A step in which a message was delivered that is a `Milestone`.
struct Mark {
    std::uint64_t step = 0;
    Milestone kind = Milestone::none;
    std::string text{};

    bool operator==(const Mark&) const = default;
};

class Playback {
public:
    using Log = std::function<void(Severity, std::string_view)>;

    struct Sources {
        std::string file;
        std::string text;
        std::map<std::string, std::string> other_texts{};
        /// If not empty, the playback is a debrief: it follows this recording, and takes no input
        /// or edits.
        std::string recording{};
    };

    /// Playback starts paused, before the first step. Throws `SceneError`.
    Playback(const Registry& registry, Sources sources, Breakpoints& breakpoints, Log log);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback();

    /// Going back makes every handle dead. `generation` counts those times.
    [[nodiscard]] World& world();
    [[nodiscard]] const LiveScene& scene() const;
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    /// Rises whenever an actor is made, destroyed, moved in the tree or renamed.
    [[nodiscard]] std::uint64_t tree_revision() const { return tree_revision_; }
    [[nodiscard]] bool is_debrief() const { return !sources_.recording.empty(); }

    [[nodiscard]] MessageLog& messages() { return messages_; }
    [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
    /// Tracing slows a busy world.
    void set_tracing(bool tracing);
    [[nodiscard]] bool tracing() const { return tracing_; }

    [[nodiscard]] bool running() const { return running_; }
    /// Running a play from an earlier step discards the later steps.
    void set_running(bool running);
    /// Pauses, and goes one step forward. If later steps are recorded, it replays the next of them.
    void step();
    /// Whether `advance` has anything to do.
    [[nodiscard]] bool busy() const { return running_ || seek_target_ || search_ || is_reading(); }
    /// Runs the steps that are due, or a part of a seek or a search.
    void advance(double seconds);
    /// How many times faster than real time it runs.
    double speed = 1;

    /// Pauses, and starts to replay towards a step.
    void seek(std::uint64_t step);
    /// The step that `advance` is replaying towards.
    [[nodiscard]] std::optional<std::uint64_t> seek_target() const { return seek_target_; }
    [[nodiscard]] std::uint64_t first_step() const;
    [[nodiscard]] std::uint64_t last_step() const;
    [[nodiscard]] std::size_t snapshot_bytes() const;
    /// A debrief reads its recording ahead of what it shows. This is how far it has come.
    [[nodiscard]] std::uint64_t read_until() const;

    /// Pauses, and starts to look for the step in which a property last changed. It then goes to
    /// that step. A seek ends the search.
    void seek_change(const std::string& actor, const std::string& property);
    [[nodiscard]] bool searching() const { return search_ != nullptr; }
    /// The id in the log of the delivery that the last search found, once. 0 if there is none.
    [[nodiscard]] std::uint64_t take_found() { return std::exchange(found_id_, 0); }

    /// Applies an edit. At an earlier step, this discards the later steps.
    void set_texts(std::string text, std::map<std::string, std::string> other_texts);
    bool poll();

    /// Posts to `@input`, unless the playback is at an earlier step.
    template <class Message>
    void tell_input(const Message& message) {
        if (const Actor input = live_input()) {
            world().post(input, message);
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    struct Run;

    [[nodiscard]] Actor live_input();
    [[nodiscard]] bool is_reading() const;
    void trace();
    void note_mark(const ext::TraceLine& line);
    void read_ahead(Clock::time_point until);
    void run_for(double seconds);
    void replay_some(Clock::time_point until);
    void search_some(Clock::time_point until);
    void report_found();
    void resume_from_here();

    Sources sources_;
    Breakpoints& breakpoints_;
    Log log_;
    MessageLog messages_;
    std::vector<Mark> marks_;
    bool tracing_ = true;
    bool running_ = false;
    /// The world has yet to be given the newest texts.
    bool edited_ = false;
    /// The step after which the world was last given new texts or files.
    std::optional<std::uint64_t> reloaded_at_;
    std::optional<std::uint64_t> seek_target_;
    std::uint64_t recorded_steps_ = 0;
    std::uint64_t generation_ = 1;
    std::atomic<std::uint64_t> tree_revision_ = 1;
    /// What the last search found, until the seek to it has ended.
    std::optional<std::pair<std::string, ChangeSearch::Change>> found_;
    std::uint64_t found_id_ = 0;
    std::unique_ptr<ChangeSearch> search_;
    /// In a debrief, the world that plays the recording once, and so makes the timeline.
    std::unique_ptr<Run> reader_;
    std::unique_ptr<Run> run_;
};

}  // namespace troupe::editor
