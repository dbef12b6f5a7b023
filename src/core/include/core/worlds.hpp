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

TROUPE_API const Catalog& catalog_of(const World& world);

/// Does what `ext::add_type` does, for a registry that has all of the world's types or newer
/// versions of them.
TROUPE_API void replace_types(World& world, const Registry& registry);

/// The seed in the world's options.
TROUPE_API std::optional<std::uint64_t> chosen_seed(const World& world);
/// Both apply a scene's setting, unless the world's options override it.
TROUPE_API void offer_seed(World& world, std::uint64_t seed);
TROUPE_API void offer_steps_per_second(World& world, double rate);

/// Up to and including that step, the world takes no posts.
TROUPE_API void replay_until(World& world, std::uint64_t step);
/// The last step whose inputs come from a recording.
TROUPE_API std::uint64_t replay_end(const World& world);

/// A number that changes whenever a save replaces the world's actors.
TROUPE_API std::uint32_t generation_of(const World& world);

/// Runs every `stop`, as the world's destructor would, while its statistics can still be read.
TROUPE_API void stop_world(World& world);

/// A trial world is used only to try out files. No handle outlives it, so its anchors can be
/// reused.
TROUPE_API void mark_as_trial(World& world);
TROUPE_API bool is_trial(const World& world);

/// Starts the subsystem on first use. `prepare` always runs, and runs before the start.
TROUPE_API Subsystem& start_subsystem(World& world, const Type& type,
                                      const std::function<void(Subsystem&)>& prepare = {});
/// Null if the subsystem has not started.
TROUPE_API Subsystem* started_subsystem(const World& world, const Type& type);
/// In the order in which they started. The span is valid until another subsystem starts.
TROUPE_API std::span<Subsystem* const> started_subsystems(const World& world);

/// Runs a task on the pool of `World::background`. The task must not throw.
TROUPE_API void run_task(World& world, std::function<void()> task);
/// Copies every binding's value now, as the end of a step does.
TROUPE_API void copy_bindings(World& world);

/// False during a step or a callback.
TROUPE_API bool is_outermost(const World& world);
/// Throws `Error`, naming the call, during a step or a callback.
TROUPE_API void require_outermost(const World& world, const char* call);
/// Ends a call from user code. Starts and stops the behaviours that are waiting. At the outermost
/// level, also throws the exception that `OnError::rethrow` has kept.
TROUPE_API void conclude(World& world);

/// No behaviour starts or stops while this object exists. No lane may be running.
class TROUPE_API Deferral {
public:
    explicit Deferral(World& world);
    Deferral(const Deferral&) = delete;
    Deferral& operator=(const Deferral&) = delete;
    ~Deferral();

private:
    Engine& engine_;
};

}  // namespace troupe::core
