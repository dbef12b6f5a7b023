#pragma once

// A scene being played. The play is recorded, and seeking to an earlier step makes a new world and
// replays up to that step. The later steps remain reachable until the play takes another course.

#include "history.hpp"
#include "message_log.hpp"

#include <troupe/scene/live_scene.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <ostream>

namespace troupe::editor {

class Playback {
public:
    using Log = std::function<void(Severity, std::string_view)>;

    /// Playback starts paused, before the first step. Throws `SceneError`.
    Playback(const Registry& registry, std::string file, std::string text, Log log);

    /// Seeking replaces both the world and the scene. `generation` counts the replacements.
    [[nodiscard]] World& world() { return run_->world; }
    [[nodiscard]] const LiveScene& scene() const { return *run_->scene; }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] MessageLog& messages() { return messages_; }
    /// Tracing slows a busy world.
    void set_tracing(bool tracing);
    [[nodiscard]] bool tracing() const { return tracing_; }

    [[nodiscard]] bool running() const { return running_; }
    /// Running from an earlier step discards the later steps.
    void set_running(bool running);
    /// Pauses, and goes one step forward. If later steps are recorded, it replays the next of them.
    void step();
    /// Runs the steps that are due, or a part of a replay.
    void advance(double seconds);

    /// Pauses, and starts to replay towards a step that has already been played.
    void seek(std::uint64_t step);
    /// The step that `advance` is replaying towards.
    [[nodiscard]] std::optional<std::uint64_t> seek_target() const { return seek_target_; }
    [[nodiscard]] std::uint64_t last_step() const;

    /// Applies an edit. At an earlier step, this discards the later steps.
    void set_text(std::string text);
    bool poll();

    /// Posts to `@input`, unless the playback is at an earlier step.
    template <class Message>
    void tell_input(const Message& message) {
        if (!kept_until_ && run_->input) {
            world().post(run_->input, message);
        }
    }

private:
    /// One world, run from its first step.
    struct Run {
        Run(const Registry& registry, WorldOptions options) : world{registry, std::move(options)} {}

        World world;
        std::optional<LiveScene> scene;
        Actor input;
        /// How many of the history's texts this world has been given.
        std::size_t texts = 1;
    };

    void begin_run();
    void begin_replay(bool checked);
    void replay_some();
    void resume_from_here();
    void reload(std::string text);
    void restart_recording();
    void notice_quitting();

    const Registry& registry_;
    std::string file_;
    /// The newest text of the scene.
    std::string text_;
    Log log_;
    History history_;
    MessageLog messages_;
    std::ostream trace_{&messages_};
    bool tracing_ = true;
    bool running_ = false;
    /// Whether the replay compares hashes.
    bool checked_ = false;
    bool edited_ = false;
    std::optional<std::uint64_t> seek_target_;
    /// The last step of the kept recording. This is set only after seeking back.
    std::optional<std::uint64_t> kept_until_;
    std::optional<std::uint64_t> quit_at_;
    std::uint64_t generation_ = 0;
    std::unique_ptr<Run> run_;
};

}  // namespace troupe::editor
