#pragma once

// The services that the scene part provides to the core, which knows nothing of files.

#include "core/actor_batch.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace troupe::core {

class TROUPE_API PrefabSource {
public:
    virtual ~PrefabSource() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// The full path of the prefab's file. Empty for a prefab that is defined in a scene.
    [[nodiscard]] virtual std::string_view path() const = 0;
    /// The lane that an instance asks for when it is a root. May be empty.
    [[nodiscard]] virtual std::string_view lane() const = 0;
    /// Fills `made` with instances, whose name, parent, further tags and pose come from `options`.
    /// The caller finishes the batch.
    virtual void build(ActorBatch& batch, std::span<Actor> made, const SpawnOptions& options,
                       std::string_view lane) const = 0;
};

inline void write_pose(Actor actor, const SpawnOptions& options) {
    if (options.position) {
        actor.set("position", *options.position);
    }
    if (options.rotation) {
        actor.set("rotation", *options.rotation);
    }
}

inline constexpr std::string_view user_scheme = "user://";
/// Throws the error for a "user://" name in a game that has no id.
[[noreturn]] TROUPE_API void refuse_user_file(std::string_view name);

/// The scene part's state in a world.
class TROUPE_API SceneServices {
public:
    virtual ~SceneServices() = default;

    /// Resolves a prefab that is named in `Set`, `set` or `World::message`. Throws `Error`.
    virtual Prefab prefab(const std::string& name) = 0;
    /// The full path for a file's name that begins with `user_scheme`. Throws `Error`.
    [[nodiscard]] virtual std::string user_file(const std::string& name) const = 0;
    /// Called at the start of each step, before posts. Passes the step's inputs to `deliver_input`.
    virtual void deliver_inputs(std::uint64_t step) = 0;
    /// Sees each input, from a file or a post, just before it is delivered.
    virtual void note_input(Actor actor, const AnyMessage& message) = 0;
    /// The name of a file in a hash, which does not depend on where the game is installed. If
    /// `is_file` is false, the text may not be a path at all.
    [[nodiscard]] virtual std::string portable_name(const std::string& text,
                                                    bool is_file) const = 0;
    /// Called when a step is over and no callback is running.
    virtual void end_step() = 0;
};

/// Null until the scene part fills it. It is destroyed after the actors.
TROUPE_API std::unique_ptr<SceneServices>& scene_services(World& world);
TROUPE_API void deliver_input(World& world, Actor actor, AnyMessage& message);

}  // namespace troupe::core
