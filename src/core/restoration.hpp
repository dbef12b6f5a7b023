#pragma once

// Brings actors back as they were, for saves and for regions. They are made bare, so that any
// field can name any of them; then they get their behaviours and fields under a `Quiet`; and they
// start, with `restored()` true, when the caller's hold ends. No lane may be running.

#include "core/engine.hpp"

#include <optional>
#include <vector>

namespace troupe::detail {

/// Leaves one empty lane, and the subsystems as they were made. Every handle on the past is dead.
void clear_world(Engine& engine);

struct Identity {
    std::string_view name;
    bool numbered = false;
    Tags tags;
    /// With none, it gets a new one.
    std::optional<Key> serial;
};

/// These throw `Error` for what no world could have held.
Actor restore_bare(Lane& lane, Actor parent, Identity identity);
/// One that has died, and whose `Destroyed` has yet to pass its links.
Actor restore_ghost(Lane& lane, Key serial, bool echoing);
void restore_behaviours(Actor bare, std::span<const Type* const> types);
/// Has `fill` write its fields before it starts. One that is running and has state starts again.
void restore_subsystem(Engine& engine, const Type& type,
                       const std::function<void(Subsystem&)>& fill);
/// The order in which a type's behaviours update. With an empty list, it is that of their ids.
void restore_order(Lane& lane, const Type& type, const std::vector<Actor>& order);

/// What the subsystems know of the player's devices, set aside while a save replaces all else.
class DeviceState {
public:
    explicit DeviceState(Engine& engine);
    void restore() const;

private:
    struct Kept {
        const meta::Field* field;
        Value value;
    };

    Engine& engine_;
    std::vector<Kept> values_;
};

/// While it lasts, writing a field has no other effect: what setters send, spawn, schedule or draw
/// at random is taken back.
class Quiet {
public:
    explicit Quiet(Engine& engine);
    Quiet(const Quiet&) = delete;
    Quiet& operator=(const Quiet&) = delete;
    ~Quiet();

private:
    struct Before {
        Lane* lane;
        Key last_actor;
        Key last_ticket;
        Random random;
    };

    std::vector<Before> lanes_;
};

}  // namespace troupe::detail
