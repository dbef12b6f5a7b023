#pragma once

// What the scene part needs of a world: making actors in bulk, and looking at them by description.

#include "core/access.hpp"
#include "core/catalog.hpp"
#include "core/values.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace troupe::detail {

/// Sorted, with no repeats. May be null.
using Tags = std::shared_ptr<const std::vector<std::string>>;

/// A wire with its values checked.
struct WirePlan {
    const meta::MessageDescription* on = nullptr;
    /// Null passes on a copy of the message itself.
    const meta::MessageDescription* send = nullptr;
    /// Fields of `on` that must match, and fields written into what is sent.
    std::vector<std::pair<const meta::Field*, Value>> when;
    std::vector<std::pair<const meta::Field*, Value>> with;
    /// A field of what is sent, and the field of `on` that it is copied from.
    std::vector<std::pair<const meta::Field*, const meta::Field*>> copies;
};

/// Makes actors that start together, in the order of their making, or else vanish without trace.
class Assembly {
public:
    explicit Assembly(World& world);
    Assembly(const Assembly&) = delete;
    Assembly& operator=(const Assembly&) = delete;
    /// Takes back all that was made, unless `finish` was called.
    ~Assembly();

    /// Makes an actor, with its behaviours attached and set up. Throws `Error` past a limit.
    Actor create(const Recipe& recipe, Actor parent, std::string_view name, Tags tags);
    /// Paths in the plan's values are followed from `holder` now, and may throw `Error`.
    void wire(Actor holder, Actor target, const WirePlan& plan);
    /// They start now, or when the outermost callback returns.
    void finish();

    [[nodiscard]] const Engine* engine() const { return &engine_; }

private:
    Engine& engine_;
    std::vector<Actor> tops_;
    Key first_serial_;
    std::uint64_t made_ = 0;
    bool finished_ = false;
};

class PrefabSource {
public:
    virtual ~PrefabSource() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// Makes an instance with its fields and wires set. `options` gives its name, parent and
    /// further tags; the caller writes the pose and finishes the assembly.
    virtual Actor build(Assembly& assembly, const SpawnOptions& options) const = 0;
};

/// What the scene part keeps in a world.
class SceneHooks {
public:
    virtual ~SceneHooks() = default;

    /// For a prefab that is named in `Set`, `set` or `World::message`. Throws `Error`.
    virtual Prefab prefab(const std::string& name) = 0;
    /// At the start of each step, before posts. It hands the step's inputs to `deliver_input`.
    virtual void deliver_inputs(std::uint64_t step) = 0;
};

/// Null until the scene part fills it. It is destroyed after the actors.
std::unique_ptr<SceneHooks>& scene_hooks(World& world);
void deliver_input(World& world, Actor actor, AnyMessage& message);

const Catalog& catalog_of(const World& world);
/// A scene's settings. The world's options win over them.
void offer_seed(World& world, std::uint64_t seed);
void offer_steps_per_second(World& world, double rate);

/// Starts it if this is its first use; `prepare` runs before that, and in any case. Its `actor()`
/// is "@name".
Subsystem& start_subsystem(World& world, const Type& type,
                           const std::function<void(Subsystem&)>& prepare = {});
/// Null if it has not started.
Subsystem* started_subsystem(const World& world, const Type& type);

/// For a live actor: its table, and its behaviour at a place in that.
const Table& table_of(Actor actor);
Behaviour& behaviour_at(Actor actor, std::size_t place);

/// Throws `Error`, with the rule, if it cannot be an actor's name.
void check_name(std::string_view name);

}  // namespace troupe::detail
