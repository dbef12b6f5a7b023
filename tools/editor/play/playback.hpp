#pragma once

// A scene being played. It is recorded, and goes back to an earlier step by making a new world and
// replaying up to there. The later steps stay within reach until it goes on in another way.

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

    /// It starts paused, before the first step. Throws `SceneError`.
    Playback(const Registry& registry, std::string file, std::string text, Log log);

    /// Going back replaces both, which `generation` counts.
    [[nodiscard]] World& world() { return take_->world; }
    [[nodiscard]] const LiveScene& scene() const { return *take_->scene; }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] MessageLog& messages() { return messages_; }
    /// Tracing slows a busy world.
    void set_tracing(bool tracing);
    [[nodiscard]] bool tracing() const { return tracing_; }

    [[nodiscard]] bool running() const { return running_; }
    /// Running from an earlier step forgets the later ones.
    void set_running(bool running);
    /// Pauses, and goes one step forward: through the later steps, if there are any.
    void step();
    /// Runs the steps that are due, or some of a replay.
    void advance(double seconds);

    /// Pauses, and sets out for a step that it has been at.
    void seek(std::uint64_t step);
    /// The step that `advance` is replaying towards.
    [[nodiscard]] std::optional<std::uint64_t> sought() const { return sought_; }
    [[nodiscard]] std::uint64_t last_step() const;

    /// An edit. At an earlier step, it forgets the later ones.
    void set_text(std::string text);
    bool poll();

    /// Posts to `@input`, unless it is at an earlier step.
    template <class Message>
    void tell_input(const Message& message) {
        if (!kept_until_ && take_->input) {
            world().post(take_->input, message);
        }
    }

private:
    /// One world, from its start.
    struct Take {
        Take(const Registry& registry, WorldOptions options)
            : world{registry, std::move(options)} {}

        World world;
        std::optional<LiveScene> scene;
        Actor input;
        /// How many of the history's texts it has had.
        std::size_t texts = 1;
    };

    void begin_take();
    void begin_replay(bool checked);
    void replay_some();
    void go_on();
    void reload(std::string text);
    void record_on();
    void notice_quitting();

    const Registry& registry_;
    std::string file_;
    /// The newest.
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
    std::optional<std::uint64_t> sought_;
    /// Once it has gone back: the last step of the kept recording.
    std::optional<std::uint64_t> kept_until_;
    std::optional<std::uint64_t> quit_at_;
    std::uint64_t generation_ = 0;
    std::unique_ptr<Take> take_;
};

}  // namespace troupe::editor
