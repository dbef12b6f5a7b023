#pragma once

// Turns actors and all that they hold into plain values that JSON keeps exactly. `Decoder` is the
// inverse. docs/saves.md describes the format.

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"

#include "core/capture.hpp"
#include "save/attachments.hpp"

#include <map>
#include <unordered_map>

namespace troupe::scene {

class Encoder {
public:
    /// The encoder adds to `attachments`.
    Encoder(World& world, Attachments& attachments);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    /// Null for a null handle, and for a handle from another world.
    Value reference(Actor actor);
    Value reference(Ticket ticket);

    Value reference(const Prefab& prefab);
    Value file(const std::string& path);

    Value field(const meta::Field& field, Value value);
    Value::Map fields(const core::Type& type, const Behaviour& behaviour);
    /// Adds "send" and "with". A message that is not registered has neither.
    void add_message(Value::Map& entry, const meta::MessageDescription& type, const void* message);

    /// Encodes an actor that is alive, away, or dead with its `Destroyed` undelivered (a ghost).
    Value::Map actor(Actor actor);
    Value::List behaviours(Actor living);
    Value::Map ticket(const core::TicketState& ticket);
    Value::Map binding(const core::Binder& binder);
    /// The actor's wires and listeners. Empty if it has none.
    Value::List links(Actor actor);

protected:
    virtual Value number(Actor actor) = 0;
    virtual Value number(Ticket ticket) = 0;

    World& world_;

private:
    /// Encodes a value that is not a list or a map. Returns true for a list or a map.
    bool encode_part(const ext::ValuePart& part);
    Value untyped(const Value& value);
    Value::Map wire(const core::WireState& wire);
    Value::List readings(const std::vector<core::Reading>& all);

    Attachments& attachments_;
    std::map<const core::PrefabSource*, std::size_t> prefabs_;
    std::unordered_map<std::string, std::size_t> files_;
};

/// The type's methods that could listen to that message, in order.
std::vector<const meta::Method*> listeners_for(const core::Type& type,
                                               const meta::MessageDescription& message);

}  // namespace troupe::scene
