#pragma once

// Support for a module that shares a world over a network, so that logic runs only once. On a
// client, each message carries its cause, and any message sent during its delivery inherits that
// cause. The host runs a replicated actor's wires for the messages that the host caused, so a
// client skips those wires.

#include <troupe/core/world.hpp>

namespace troupe::ext {

/// Where a value that is being written to a field comes from.
enum class Arrival : std::uint8_t {
    local,        ///< From this world: a file, a save, a message or code.
    news,         ///< From the host, where it has just changed.
    catching_up,  ///< From the host, on joining or coming into range, so it may be old.
};

/// Tells a world which of its messages the host caused. The methods from `cause_of` on are
/// called only on clients. All but `begin_step` are called from any lane.
class TROUPE_API SharingPolicy {
public:
    /// Runs before anything is delivered. Returns whether the world is a client in this step.
    virtual bool begin_step() = 0;
    [[nodiscard]] virtual std::vector<Actor> stand_ins(Actor region, Actor target) const = 0;
    [[nodiscard]] virtual bool is_replicated(Actor actor) const = 0;
    [[nodiscard]] virtual bool runs_elsewhere(const Behaviour& behaviour) const = 0;

    /// The cause of a message that no other message caused. Either actor may be null.
    [[nodiscard]] virtual Cause cause_of(Actor sender, Actor target,
                                         const meta::MessageDescription& type,
                                         const void* message) const = 0;
    /// Called when the actor has handled a message, which may be the cause of its later messages.
    virtual void note_handled(Actor actor, Cause cause) = 0;

    /// Whether this client skips a wire. `everywhere` is the wire's own flag of that name.
    [[nodiscard]] virtual bool leaves_wire_to_host(Actor holder, const meta::MessageDescription& on,
                                                   bool everywhere, Cause cause) const = 0;
    [[nodiscard]] virtual bool leaves_binding_to_host(Actor holder,
                                                      const meta::Field& field) const = 0;
    /// Whether this client ignores `LoadScene` and `LoadGame`, because it follows its host.
    [[nodiscard]] virtual bool leaves_loading_to_host() const = 0;

    /// Whether the actor is replicated, and another peer moves it.
    [[nodiscard]] virtual bool is_replica(Actor actor) const = 0;
    [[nodiscard]] virtual Arrival arrival() const = 0;

protected:
    ~SharingPolicy() = default;
};

/// A world has one network, so it has at most one policy. Null removes it.
TROUPE_API void set_sharing_policy(World& world, SharingPolicy* policy);

/// Whether this world is a client, and another peer has the say over that actor.
[[nodiscard]] TROUPE_API bool is_replica(const World& world, Actor actor);

[[nodiscard]] TROUPE_API bool leaves_loading_to_host(const World& world);

/// Whether the host sends the actor to its clients.
[[nodiscard]] TROUPE_API bool is_replicated(const World& world, Actor actor);
/// Whether the behaviour is disabled here only because another peer runs it, and this peer knows
/// where its actor is.
[[nodiscard]] TROUPE_API bool runs_elsewhere(const Behaviour& behaviour);

/// The actors that keep a region loaded in place of its target, such as a host's players. If there
/// are none, the target itself counts.
[[nodiscard]] TROUPE_API std::vector<Actor> stand_ins(const World& world, Actor region,
                                                      Actor target);

/// For the setter of a replicated field.
[[nodiscard]] TROUPE_API Arrival arrival(const World& world);

/// Counts a behaviour's one-off effects, such as a sound's starts, so that clients repeat each one
/// once. Describe the total as replicated state, with a setter that calls `take`.
class TROUPE_API EffectCount {
public:
    [[nodiscard]] std::uint64_t total() const { return total_; }
    /// Notes effects that this peer is showing of its own accord.
    void add(const World& world, std::uint64_t count);
    /// Sets the total, and returns how many effects to show now. That leaves out those that may be
    /// old, and as many as this client has just shown itself.
    [[nodiscard]] std::uint64_t take(const World& world, std::uint64_t total);

private:
    std::uint64_t total_ = 0;
    /// A client's own recent effects, which the host may yet report, and the step of the last.
    std::uint64_t ahead_ = 0;
    std::uint64_t ahead_in_ = 0;
};

/// The cause of the message that this thread is delivering.
[[nodiscard]] TROUPE_API Cause running_cause();

/// Sets the cause of the messages that this thread sends, for the lifetime of the scope.
class TROUPE_API CauseScope {
public:
    explicit CauseScope(Cause cause);
    CauseScope(const CauseScope&) = delete;
    CauseScope& operator=(const CauseScope&) = delete;
    ~CauseScope();

private:
    Cause outer_;
};

}  // namespace troupe::ext
