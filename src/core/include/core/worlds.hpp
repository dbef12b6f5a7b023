#pragma once

// Operations on a world for the other parts of Troupe, beyond <troupe/ext/worlds.hpp>.

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <troupe/ext/worlds.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace troupe::core {

const Catalog& catalog_of(const World& world);

/// The seed in the world's options.
std::optional<std::uint64_t> chosen_seed(const World& world);
/// Both apply a scene's setting, unless the world's options override it.
void offer_seed(World& world, std::uint64_t seed);
void offer_steps_per_second(World& world, double rate);

/// Up to and including that step, the world takes no posts.
void replay_until(World& world, std::uint64_t step);
/// The last step whose inputs come from a recording.
std::uint64_t replay_end(const World& world);

/// A number that changes whenever a save replaces the world's actors.
std::uint32_t generation_of(const World& world);

/// A trial world is used only to try out files. No handle outlives it, so its anchors can be
/// reused.
void mark_as_trial(World& world);
bool is_trial(const World& world);

/// Starts the subsystem on first use. `prepare` always runs, and runs before the start.
Subsystem& start_subsystem(World& world, const Type& type,
                           const std::function<void(Subsystem&)>& prepare = {});
/// Null if the subsystem has not started.
Subsystem* started_subsystem(const World& world, const Type& type);
/// In the order in which they started. The span is valid until another subsystem starts.
std::span<Subsystem* const> started_subsystems(const World& world);

/// Runs a task on the pool of `World::background`. The task must not throw.
void run_task(World& world, std::function<void()> task);
/// Copies every binding's value now, as the end of a step does.
void copy_bindings(World& world);

/// Throws `Error`, naming the call, during a step or a callback.
void require_outermost(const World& world, const char* call);
/// Ends a call from user code. Starts and stops the behaviours that are waiting. At the outermost
/// level, also throws the exception that `OnError::rethrow` has kept.
void conclude(World& world);

/// No behaviour starts or stops while this object exists. No lane may be running.
class Deferral {
public:
    explicit Deferral(World& world);
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral();

private:
    Engine& engine_;
};

}  // namespace troupe::core
