#pragma once

#include "core/access.hpp"
#include "messaging/inbox.hpp"
#include "world/unpaused.hpp"

#include <cstdint>

namespace troupe::core {

/// Runs the stages of a step, and of a drawn frame. docs/architecture.md has a diagram of them.
class Stepper {
public:
    explicit Stepper(Engine& engine) : engine_{engine} {}

    void step();
    void frame(const Frame& frame);
    [[nodiscard]] bool stepping() const { return stepping_; }
    /// Whether the step that is running began with the world paused.
    [[nodiscard]] bool in_paused_step() const { return stepping_ && step_is_paused_; }
    [[nodiscard]] const Unpaused& unpaused() const { return unpaused_; }
    /// Throws `Error`, naming the call, during a step or a callback.
    void require_outermost(const char* call) const;
    [[nodiscard]] bool is_outermost() const;

    void quit(bool quitting = true) { quitting_ = quitting; }
    [[nodiscard]] bool quitting() const { return quitting_; }

    /// The last step whose inputs come from a recording.
    [[nodiscard]] std::uint64_t replay_end() const { return replay_end_; }
    void replay_until(std::uint64_t step) { replay_end_ = step; }
    [[nodiscard]] bool replaying() const;

private:
    void run_stages();
    void take_inputs();
    void deliver(Inbox::Post& post);
    void run_phase(Phase phase);
    void propagate();
    void validate();
    /// Runs a callback of each subsystem that has started and is enabled.
    void each_subsystem(const char* callback, const char* span_kind, const auto& call);

    Engine& engine_;
    std::uint64_t replay_end_ = 0;
    Unpaused unpaused_;
    bool stepping_ = false;
    bool step_is_paused_ = false;
    bool quitting_ = false;
};

}  // namespace troupe::core
