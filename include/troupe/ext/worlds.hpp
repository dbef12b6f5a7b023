#pragma once

// Queries about a world, beyond the methods of `World`.

#include <troupe/core/world.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// The world's types, including those that were added after the world was made.
[[nodiscard]] TROUPE_API const Registry& registry_of(const World& world);

/// These lookups take a name as a file writes it. They throw `Error`, with a hint, for an unknown
/// name.
[[nodiscard]] TROUPE_API const meta::BehaviourDescription& behaviour_named(const World& world,
                                                                           std::string_view name);
[[nodiscard]] TROUPE_API const meta::BehaviourDescription& subsystem_named(const World& world,
                                                                           std::string_view name);
[[nodiscard]] TROUPE_API const meta::MessageDescription& message_named(const World& world,
                                                                       std::string_view name);
/// The type of what `Actor::value(property)` gives for an actor at that path, which matters only if
/// it is a subsystem's. Throws `Error`, with a hint, for an unknown property.
[[nodiscard]] TROUPE_API const meta::FieldType& type_of_property(const World& world,
                                                                 std::string_view path,
                                                                 std::string_view property);
/// The name that files use for a type: "troupe.Weapon" if a user's type has taken "Weapon".
[[nodiscard]] TROUPE_API const std::string& name_in_files(const World& world,
                                                          const meta::BehaviourDescription& type);
/// The behaviours and subsystems that a type needs directly, including those added by
/// `Registry::require`.
[[nodiscard]] TROUPE_API std::vector<const meta::BehaviourDescription*> needs_of(
    const World& world, const meta::BehaviourDescription& type);

/// The module path that the world's registry was filled from.
[[nodiscard]] TROUPE_API std::vector<std::string> module_path_of(const World& world);

[[nodiscard]] TROUPE_API unsigned lane_count(const World& world);
/// Whether a step is under way.
[[nodiscard]] TROUPE_API bool is_stepping(const World& world);
/// Whether a step is under way in which time stands still, so that only `IgnorePause` lets a
/// behaviour update.
[[nodiscard]] TROUPE_API bool is_paused_step(const World& world);
/// Whether the caller is in the `start` of a behaviour or a subsystem.
[[nodiscard]] TROUPE_API bool is_starting(const World& world);
/// Whether behaviours are being updated or given messages, so that `Subsystem::write` defers.
[[nodiscard]] TROUPE_API bool lanes_are_running(const World& world);
/// False if another thread may be running the actor's lane. Only the actor's published state is
/// then safe to read.
[[nodiscard]] TROUPE_API bool is_accessible(Actor actor);

/// Runs `work` while no other lane runs, at the same point on any number of threads. The rest of
/// the caller's round then runs alone too, so `Subsystem::write` is faster where it will do.
TROUPE_API void exclusively(const World& world, const std::function<void()>& work);

}  // namespace troupe::ext
