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

/// It is alive, or will be again when its region returns.
inline bool exists(const Actor& actor) {
    return actor.alive() || actor.away();
}

/// It is dormant or away. The caller must be able to touch its lane.
bool is_dormant(Actor actor);

/// For a message that a file or a peer has made.
inline void mark_authored(AnyMessage& message) {
    if (message.type()->mark_authored != nullptr) {
        message.type()->mark_authored(message.data());
    }
}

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
    /// On a replicated actor, it runs on a client even for what the host caused.
    bool everywhere = false;
};

struct BindingPlan {
    Property to{};
    Property from{};
    /// Makes text of the value, as fmt does.
    std::optional<std::string> format{};
};

struct Binder {
    Actor holder;
    Actor source;
    BindingPlan plan;

    [[nodiscard]] bool exists() const { return detail::exists(holder) && detail::exists(source); }
};

/// Makes actors that start together, in the order of their making, or else vanish. Their ids are
/// not used again, so that a handle which a setter has kept stays dead.
class Assembly {
public:
    explicit Assembly(World& world);
    Assembly(const Assembly&) = delete;
    Assembly& operator=(const Assembly&) = delete;
    /// Takes back all that was made, unless `finish` was called.
    ~Assembly();

    /// Makes an actor, with its behaviours attached and set up. Throws `Error` past a limit.
    /// A root goes to the named lane, or else to the caller's. Only a caller that acts for no lane
    /// may make actors in others.
    Actor create(const Recipe& recipe, Actor parent, std::string_view name, Tags tags,
                 std::string_view lane = {});
    /// Paths in the plan's values are followed from `holder` now, and may throw `Error`.
    void wire(Actor holder, Actor target, const WirePlan& plan);
    /// Throws `Error` if an actor lacks its behaviour, or the format does not fit.
    void bind(Actor holder, Actor source, const BindingPlan& plan);
    /// They start now, or when the outermost callback returns.
    void finish();

    [[nodiscard]] const Engine* engine() const { return &engine_; }

private:
    /// What it has made in one lane.
    struct Share {
        Lane* lane;
        Key first_serial;
        Key discarded_before;
    };

    Engine& engine_;
    Lane& home_;
    std::size_t lanes_before_;
    std::vector<Share> shares_;
    std::vector<Actor> tops_;
    std::vector<Binder> binders_;
    bool finished_ = false;
};

/// While it lasts, a path from the root is tried under that actor first. No lane may be running.
class SceneRoot {
public:
    SceneRoot(World& world, Actor root);
    SceneRoot(const SceneRoot&) = delete;
    SceneRoot& operator=(const SceneRoot&) = delete;
    ~SceneRoot() { root_ = outer_; }

private:
    Actor& root_;
    Actor outer_;
};

class PrefabSource {
public:
    virtual ~PrefabSource() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// The full path of its file. Empty for one that a scene holds.
    [[nodiscard]] virtual std::string_view path() const = 0;
    /// The lane that it asks for as a root. May be empty.
    [[nodiscard]] virtual std::string_view lane() const = 0;
    /// Makes an instance with its fields and wires set. `options` gives its name, parent and
    /// further tags; the caller writes the pose and finishes the assembly.
    virtual Actor build(Assembly& assembly, const SpawnOptions& options,
                        std::string_view lane) const = 0;
};

inline constexpr std::string_view user_scheme = "user://";
/// Throws the error for such a name in a game that has no id.
[[noreturn]] void refuse_user_file(std::string_view name);

/// What the scene part keeps in a world.
class SceneHooks {
public:
    virtual ~SceneHooks() = default;

    /// For a prefab that is named in `Set`, `set` or `World::message`. Throws `Error`.
    virtual Prefab prefab(const std::string& name) = 0;
    /// The full path for a file's name that begins with `user_scheme`. Throws `Error`.
    [[nodiscard]] virtual std::string user_file(const std::string& name) const = 0;
    /// At the start of each step, before posts. It hands the step's inputs to `deliver_input`.
    virtual void deliver_inputs(std::uint64_t step) = 0;
    /// Sees each input, from a file or a post, just before it is delivered.
    virtual void note_input(Actor actor, const AnyMessage& message) = 0;
    /// What a file is called in a hash: the same wherever the game lies. Unless it `is_file`, the
    /// text may be no path at all.
    [[nodiscard]] virtual std::string portable_name(const std::string& text,
                                                    bool is_file) const = 0;
    /// When a step is over, and no callback is running.
    virtual void end_step() = 0;
};

/// Null until the scene part fills it. It is destroyed after the actors.
std::unique_ptr<SceneHooks>& scene_hooks(World& world);
void deliver_input(World& world, Actor actor, AnyMessage& message);

enum class Outcome : std::uint8_t { handled, stopped, unhandled, dead };

/// One delivery. An empty path, or a cause of 0, is none.
struct TraceLine {
    std::uint64_t step = 0;
    std::uint64_t id = 0;
    std::uint64_t cause = 0;
    const meta::MessageDescription* type = nullptr;
    std::string from{};
    std::string to{};
    /// As it was before any wrapper changed it.
    Value::Map with{};
    Outcome outcome = Outcome::unhandled;
};

using TraceSink = std::function<void(const TraceLine&)>;
/// Between steps. The sink must not throw, and an empty one ends the tracing.
void set_trace_sink(World& world, TraceSink sink);

/// Up to and including that step, the world takes no posts.
void replay_until(World& world, std::uint64_t step);
/// The seed in the world's options.
std::optional<std::uint64_t> chosen_seed(const World& world);

const Registry& registry_of(const World& world);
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

/// Whether it has such a behaviour, in whichever lane it is.
bool actor_has(Actor actor, const meta::BehaviourDescription& type);

/// These look through a whole lane. The handle is dead if nothing has the id now, and null if
/// nothing can have it.
Actor actor_with_id(const World& world, std::uint64_t id);
Ticket ticket_with_id(const World& world, std::uint64_t id);
std::uint64_t id_of(Ticket ticket);

/// For a live actor: its table, and its behaviour at a place in that.
const Table& table_of(Actor actor);
Behaviour& behaviour_at(Actor actor, std::size_t place);

/// Whether anything on a live actor takes that message, or may once it has started.
bool takes(Actor actor, const meta::MessageDescription& type);

/// Throws `Error`, with the rule, if it cannot be an actor's name.
void check_name(std::string_view name);

}  // namespace troupe::detail
