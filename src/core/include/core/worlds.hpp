#pragma once

// What the other parts may do with a world, beyond <troupe/ext/worlds.hpp>.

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
/// These two apply a scene's settings, unless the world's options give others.
void offer_seed(World& world, std::uint64_t seed);
void offer_steps_per_second(World& world, double rate);

/// Up to and including that step, the world takes no posts.
void replay_until(World& world, std::uint64_t step);
/// The last step whose inputs come from a recording.
std::uint64_t replay_end(const World& world);

/// Differs once a save has replaced the world's actors.
std::uint32_t generation_of(const World& world);

/// A trial world only tries files. No handle outlives it, so its anchors can be used again.
void mark_as_trial(World& world);
bool is_trial(const World& world);

/// Starts the subsystem if this is its first use. `prepare` runs in any case, and before the start.
Subsystem& start_subsystem(World& world, const Type& type,
                           const std::function<void(Subsystem&)>& prepare = {});
/// Null if it has not started.
Subsystem* started_subsystem(const World& world, const Type& type);
/// In the order in which they started. The span is good until another starts.
std::span<Subsystem* const> started_subsystems(const World& world);

/// Runs a task on the pool of `World::background`. The task must not throw.
void run_task(World& world, std::function<void()> task);
/// Copies every binding's value now, as the end of a step does.
void copy_bindings(World& world);

/// Throws `Error`, naming the call, during a step or a callback.
void require_outermost(const World& world, const char* call);
/// Ends a call from user code. It starts and stops what is waiting to, and at the outermost level
/// it throws the exception that `OnError::rethrow` has kept.
void conclude(World& world);

/// While it lasts, no behaviour starts or stops. No lane may be running.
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
