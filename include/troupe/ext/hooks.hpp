#pragma once

// Hooks tell a module what happens in a world. Each hook takes any number of listeners, and calls
// them in the order in which they were connected. An exception from a listener is logged.
//
//     void start() override {
//         deaths_ = ext::on_destroyed(world(), [this](Actor) { write([this] { ++count_; }); });
//     }

#include <troupe/core/world.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace troupe::ext {

/// Keeps one listener connected. A connection may outlive its world, and may be destroyed on any
/// lane.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    explicit Connection(std::shared_ptr<const void> token) : token_{std::move(token)} {}
    Connection(Connection&&) noexcept = default;
    Connection& operator=(Connection&&) noexcept = default;
    ~Connection() = default;

    void disconnect() noexcept { token_.reset(); }

private:
    /// The hook calls the listener for as long as the token exists.
    std::shared_ptr<const void> token_;
};

enum class StepStage : std::uint8_t {
    polling,        ///< What the listener posts is still delivered in this step. It must only post.
    before_inputs,  ///< Nothing has been delivered yet in this step.
    after_inputs,   ///< Inputs and timers have been delivered. The input phase is next.
    before_physics,  ///< Transforms have propagated. A paused step skips this stage and the next.
    after_physics,   ///< The late phase is next.
    end,             ///< Bindings have copied and transforms have propagated.
};

/// The listener runs while no lane is running, and may touch any actor.
TROUPE_API Connection on_step(World& world, StepStage stage, std::function<void()> listener);
/// This form runs the listener as a callback of `owner`. The subsystem is therefore the sender of
/// the listener's messages, and is disabled if the listener throws.
TROUPE_API Connection on_step(Subsystem& owner, StepStage stage, std::function<void()> listener);
/// The listener sees each input, from a file or a post, just before it is delivered.
TROUPE_API Connection on_input(World& world,
                               std::function<void(Actor, const AnyMessage&)> listener);

// The listeners of the next five hooks run on the thread that is running the actor's lane, so
// several may run at once. In these listeners, a subsystem should change its own state through
// `Subsystem::write`.

/// Called when an actor has its fields and its behaviours are about to start. Loading a save calls
/// it for each saved actor, with `restored` true. The save already holds the effects of the first
/// call, so what the listener then sends, spawns or writes to a subsystem's fields is undone.
TROUPE_API Connection on_created(World& world, std::function<void(Actor, bool restored)> listener);
/// Called when an actor has died and its behaviours are about to stop. Its name and fields can
/// still be read.
TROUPE_API Connection on_destroyed(World& world, std::function<void(Actor)> listener);
/// Called when an actor has a new parent. The descendants that moved with it are not reported.
TROUPE_API Connection on_reparented(World& world, std::function<void(Actor)> listener);
/// Called after `Actor::set_name`, `add_tag` and `remove_tag`.
TROUPE_API Connection on_relabelled(World& world, std::function<void(Actor)> listener);
/// Called when an actor has become dormant because its region is unloading, or has woken.
TROUPE_API Connection on_dormancy(World& world, std::function<void(Actor, bool dormant)> listener);

/// Reports each behaviour of that type, or of a type that extends it, whose `enabled` has changed.
/// A new behaviour is assumed to have been enabled before. `enabled` is a plain member, so the
/// world finds changes by polling every such behaviour just before `StepStage::end`.
TROUPE_API Connection on_enabled(World& world, const meta::BehaviourDescription& type,
                                 std::function<void(Behaviour&)> listener);
/// Polls for changes of `enabled` now. No lane may be running.
TROUPE_API void report_enabled_changes(World& world);

/// These hooks run before and after a type is added to the world or replaced. A listener of
/// `before_types_change` must wait for any of its own threads that read the world's types.
TROUPE_API Connection before_types_change(World& world, std::function<void()> listener);
TROUPE_API Connection after_types_change(World& world, std::function<void()> listener);

}  // namespace troupe::ext
