#pragma once

// Descriptions as plain run-time data. The builders in describe.hpp fill these in, and loading,
// saving, the schema and the tools read them. Most programs never touch them.

#include <troupe/core/detail/forward.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// The parts of a step, in order. Queues drain after each.
enum class Phase : std::uint8_t { input, update, physics, late };

/// What a parallel update reads beyond its own actor. See `BehaviourType::parallel`.
enum class Reads : std::uint8_t {
    published,  ///< World matrices and `published` fields, as they were before the type's updates.
    own_actor,  ///< Neither of those, so they need not be prepared.
};

/// Returns the names that a text field may hold, as seen from an actor, or nothing if they cannot
/// be known there.
using NameList = std::optional<std::vector<std::string>> (*)(World& world, Actor actor);

struct FieldOptions {
    /// One line for the reference, the schema and the inspector.
    std::string_view doc{};
    /// Bounds on every number in the field, for files, `set` and `Set`.
    std::optional<double> min{};
    std::optional<double> max{};
    /// A former name, still read from scenes and saves.
    std::string_view was{};
    /// Other lanes can read the field's value as of the last exchange.
    bool published = false;
    /// Whether a host sends the field to its clients. By default it sends properties, and no state.
    std::optional<bool> replicated{};
    /// Lists the names that the field's text may hold. `troupe check` warns about a wire that waits
    /// for any other name.
    NameList names = nullptr;
    /// The field's items or keys define those `names`, so renaming one in the editor also changes
    /// its uses.
    bool declares = false;
};

/// A figure that the editor draws at a behaviour's actor, with a handle for each measure. Each text
/// is the name of one of the behaviour's fields, and may be left empty. Lengths are in metres, and
/// angles in degrees.
struct Gizmo {
    enum class Shape : std::uint8_t {
        sphere,    ///< Has a `radius` or a `size`.
        circle,    ///< Has a `radius`, and lies level.
        box,       ///< Has a `size`.
        cylinder,  ///< Has a `size`, and stands along Y.
        capsule,   ///< Has a `size`; or a `radius` and a `length`, and then stands on its `offset`.
        cone,      ///< Opens along -Z by its full `angle`, for its `length`.
        arrow,     ///< Points along the `axis`, or else along -Z.
        arc,       ///< Goes about the `axis` from `min` to `max`. The actor is now at `value`.
        track,     ///< The same, along the `axis`.
        points,    ///< The `offset` is a point, or a list of points or of structs with "position".
        screen,    ///< The `offset` is a place on screen, from [0, 0] at the top left to [1, 1].
        overlay,   ///< The type draws it, while the boolean `value` is set. Only for a subsystem.
    };

    Shape shape = Shape::sphere;
    /// The actor's scale applies to `size` and to the `offset` of all but a standing capsule.
    std::string radius{};
    std::string size{};
    std::string length{};
    std::string angle{};
    std::string offset{};
    std::string axis{};
    std::string min{};
    std::string max{};
    std::string value{};
    /// If not empty, the gizmo is shown only while a field has a value, as in "kind=hinge".
    std::string when{};
};

/// Some of a behaviour's fields, which the editor shows and edits as boxes and arrows.
struct Diagram {
    /// A list of names, or of structs with a "name". Neighbours with the same "group" stand
    /// together.
    std::string nodes{};
    /// A list of structs, whose "from" and "to" are names of nodes. May be empty.
    std::string edges{};
    /// The name of the active node, or a list of such names. May be empty.
    std::string active{};
    /// Each node leads to the next.
    bool is_sequence = false;
};

/// How the editor's timeline marks the steps in which a message is delivered.
enum class Milestone : std::uint8_t { none, progress, mistake };

namespace meta {

template <class Signature>
class Thunk;

/// A plain function, or a function with a context. A type that is made at run time has no code of
/// its own, so its thunks find the type through their context.
template <class R, class... A>
class Thunk<R(A...)> {
public:
    constexpr Thunk() = default;
    template <std::convertible_to<R (*)(A...)> F>
    constexpr Thunk(F plain) : plain_{plain} {}
    constexpr Thunk(R (*bound)(const void*, A...), const void* context)
        : bound_{bound}, context_{context} {}

    R operator()(A... arguments) const {
        return bound_ == nullptr ? plain_(arguments...) : bound_(context_, arguments...);
    }
    bool operator==(std::nullptr_t) const { return plain_ == nullptr && bound_ == nullptr; }

private:
    R (*plain_)(A...) = nullptr;
    R (*bound_)(const void*, A...) = nullptr;
    const void* context_ = nullptr;
};

enum class Kind : std::uint8_t {
    boolean,
    integer,
    real,
    string,
    vector,
    quaternion,
    color,
    enumeration,
    actor,
    prefab,
    asset,
    ticket,
    structure,
    optional,
    list,
    map,
    any,
};

struct Enumerator {
    std::string_view name;
    std::int64_t value = 0;
};

/// Access to the elements of an optional, a list or a map. An optional has at most one element.
struct Container {
    /// `each` calls this for every element in order. Only the elements of a map have keys.
    using Visit = void (*)(void* context, std::string_view key, const void* element);
    Thunk<void(const void* container, void* context, Visit visit)> each{};
    void (*clear)(void* container) = nullptr;
    /// Moves an element in, after the others.
    Thunk<void(void* container, std::string_view key, void* element)> append{};
};

struct FieldType {
    Kind kind = Kind::any;
    bool is_signed = false;
    /// A vector's number of components.
    std::uint8_t count = 0;
    std::uint32_t size = 0;
    std::uint32_t align = 0;
    Thunk<void(void* place)> construct{};
    void (*destroy)(void* value) = nullptr;
    void (*assign)(void* to, const void* from) = nullptr;
    /// The element type of a vector, optional, list or map, or an enumeration's underlying type.
    const FieldType* element = nullptr;
    Container container{};
    Thunk<const MessageDescription&()> structure{};
    Thunk<std::span<const Enumerator>()> enumerators{};
};

/// `object` below is the struct itself, or a behaviour's `Behaviour*`.
struct Field {
    std::string name;
    std::string doc;
    std::string was;
    std::optional<double> min;
    std::optional<double> max;
    const FieldType* type = nullptr;
    bool state = false;
    bool published = false;
    std::optional<bool> replicated;
    /// The field can be written directly on the actor, without a type prefix.
    bool well_known = false;
    /// One number stands for all of a vector's components.
    bool uniform = false;
    /// The field names a file that need not exist yet.
    bool may_be_absent = false;
    /// The field names a scene that will be loaded under the actor.
    bool holds_scene = false;
    /// The field holds other types' fields in saved form, so a replay cannot compare it.
    bool opaque = false;
    /// Each peer advances this member of a replicated struct by itself.
    bool drifts = false;
    /// The message's field is left out of recordings and traces.
    bool secret = false;
    /// The field is a subsystem's copy of the state of the player's devices, which `LoadGame`
    /// leaves unchanged.
    bool of_devices = false;
    /// The field only mirrors a value of the clock, which is hashed separately.
    bool mirrors_clock = false;
    /// May be null.
    NameList names = nullptr;
    bool declares = false;
    /// A field has either `address`, or `get` and `set`. `set` may move from its argument.
    void* (*address)(const Field& field, void* object) = nullptr;
    void (*get)(const Field& field, const void* object, void* value) = nullptr;
    void (*set)(const Field& field, void* object, void* value) = nullptr;
    /// Private data for `address`, `get` and `set`.
    alignas(void*) std::array<std::byte, 32> context{};
};

struct Description {
    std::string name;
    std::string doc;
    /// Tells two types of one name apart; the builders use the C++ type's mangled name.
    std::string origin;
    /// If a user's type has the same name as a stock type, the stock type becomes "troupe.Name".
    bool stock = false;
    /// The type was made at run time. See <troupe/ext/dynamic_types.hpp>.
    bool dynamic = false;
    /// The owner of a dynamic type's description.
    const core::DynamicType* owner = nullptr;
    /// A small number that is valid in this process only. All versions of a dynamic type share it.
    std::uint32_t id = 0;
    std::uint32_t size = 0;
    std::uint32_t align = 0;
    std::vector<Field> fields;
};

/// A message, or a struct used as a field.
struct MessageDescription : Description {
    /// The message needs no call of `destroy`.
    bool trivial = false;
    bool nothrow_move = false;
    Milestone milestone = Milestone::none;
    /// Marks a message as made by a file or a peer, rather than by C++. May be null.
    void (*mark_authored)(void* message) = nullptr;
    Thunk<void(void* place)> construct{};
    Thunk<void(void* place, const void* from)> copy{};
    void (*move)(void* place, void* from) = nullptr;
    void (*destroy)(void* message) = nullptr;
};

struct Method {
    enum class Role : std::uint8_t { handler, wrapper, listener };
    Role role = Role::handler;
    /// Whether the method can change the message.
    bool mutates = false;
    /// Null for a listener that takes an `AnyMessage`.
    const MessageDescription* message = nullptr;
    /// The key by which `listen` finds the method.
    std::string key;
    /// For a wrapper, `rest` is the remainder of the delivery.
    void (*invoke)(const Method& method, Behaviour& self, void* message,
                   core::Delivery* rest) = nullptr;
    const void* context = nullptr;
    /// Delivers many entries of one run to a handler, with the handler inlined. May be null.
    void (*invoke_run)(detail::RunDelivery& run) = nullptr;
};

/// A method that scripts can call: see <troupe/ext/functions.hpp>.
struct Function {
    std::string name;
    std::string doc;
    /// Each has only a name and a type. Those after the first `required` may be left out.
    std::vector<Field> parameters;
    std::size_t required = 0;
    /// Null if there is no result.
    const FieldType* result = nullptr;
    /// The method is not const.
    bool changes = false;
    void (*invoke)(Behaviour& self, void* const* arguments, void* result) = nullptr;
};

/// Lazy, so that types can name each other.
using BehaviourReference = Thunk<const BehaviourDescription&()>;

struct Need {
    BehaviourReference type{};
    std::function<void(Behaviour&)> set_up;
};

/// The state that an update loop shares with the world.
struct Progress {
    /// The behaviour whose callback is running.
    Behaviour* current = nullptr;
    /// A behaviour is waiting to start or stop, so the loop must return after the current update.
    bool unsettled = false;
};

/// One or more behaviours of one type that lie in one chunk, each given by its offset in words.
struct Segment {
    std::byte* chunk = nullptr;
    std::span<const std::uint16_t> offsets{};
};

/// A C++ interface that a behaviour implements: see <troupe/ext/interfaces.hpp>.
struct Interface {
    /// The interface's mangled name.
    std::string_view name;
    void* (*cast)(Behaviour& self) = nullptr;
};

/// Which peers of a shared world run a type. See <troupe/ext/roles.hpp>.
enum class Authority : std::uint8_t {
    automatic,   ///< Runs on the host if the type has logic, and otherwise on every peer.
    everywhere,  ///< Runs on every peer.
    controller,  ///< Moves its actor as the owner steers, and runs only on the owner.
    simulated,   ///< Moves its actor by itself, and runs on the host if the host is the owner.
    devices,     ///< A subsystem that reads this peer's devices. Its users run on their owner.
    simulation,  ///< A subsystem that every peer runs, and that reports contacts between actors.
};

/// A behaviour or a subsystem.
struct BehaviourDescription : Description {
    bool subsystem = false;
    Phase phase = Phase::update;
    /// Set if the type's updates may run in parallel.
    std::optional<Reads> parallel;
    const BehaviourDescription* base = nullptr;
    std::vector<Need> needs;
    std::vector<BehaviourReference> before;
    std::vector<BehaviourReference> after;
    std::vector<Method> methods;
    std::vector<const MessageDescription*> sends;
    std::vector<void (*)(const Behaviour& self, Findings& findings)> checks;
    std::vector<Interface> interfaces;
    std::vector<Function> functions;
    std::vector<Gizmo> gizmos;
    std::vector<Diagram> diagrams;
    /// The functions of <troupe/ext/roles.hpp> set these five.
    Authority authority = Authority::automatic;
    int well_known_rank = 0;
    std::string unfolds;
    std::string unfolded;
    std::string entries;
    /// A subsystem with something to add to dumps.
    bool dumps = false;
    /// Null for an abstract type.
    Behaviour* (*construct)(const BehaviourDescription& type, void* place) = nullptr;
    void (*attach)(Behaviour& self) = nullptr;
    /// False if the type does not override `start`, or `stop`, so that the call can be left out.
    bool starts = true;
    bool stops = true;
    /// Updates the behaviours in order until `progress` is unsettled, and returns how many it has
    /// passed. May be null.
    std::size_t (*update)(Segment behaviours, float dt, Progress& progress) = nullptr;
};

/// Checks a description, and returns the process's single permanent copy of it, with `id` set.
TROUPE_API const MessageDescription& intern(MessageDescription type);
TROUPE_API const BehaviourDescription& intern(BehaviourDescription type);

}  // namespace meta
}  // namespace troupe
