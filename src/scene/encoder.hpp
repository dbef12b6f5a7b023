#pragma once

// Turns actors and all that they hold into plain values that JSON keeps exactly. `Decoder` is the
// way back. docs/saves.md has the format.

#include "core/engine.hpp"

#include <troupe/scene/detail/attachments.hpp>

#include <map>
#include <unordered_map>

namespace troupe::detail {

class Encoder {
public:
    /// It adds to the attachments.
    Encoder(World& world, Attachments& attachments);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    /// Null for none, and for another world's.
    Value reference(Actor actor);
    Value reference(Ticket ticket);
    Value reference(Address actor) { return reference(engine_.actor(actor)); }
    Value reference(const Prefab& prefab);
    Value file(const std::string& path);

    Value field(const meta::Field& field, Value value);
    Value::Map fields(const Type& type, const Behaviour& behaviour);
    /// Adds "send" and "with". A message that is not registered has neither.
    void add_message(Value::Map& entry, const meta::MessageDescription& type, const void* message);

    /// A living actor, one that is away, or a ghost.
    Value::Map actor(Actor actor);
    Value::List behaviours(Actor living);
    Value::Map booking(const Lane& lane, const Booking& booking);
    Value::Map binding(const Binder& binder);
    /// Its wires and listeners. Empty if it has none.
    Value::List links(Actor actor);

protected:
    virtual Value number(Actor actor) = 0;
    virtual Value number(Ticket ticket) = 0;

    Engine& engine_;

private:
    void encode(Value& value, const meta::Field& field, const meta::FieldType& type);
    Value untyped(const Value& value);
    Value::Map wire(const LiveWire& wire);

    Attachments& attachments_;
    std::map<const PrefabSource*, std::size_t> prefabs_;
    std::unordered_map<std::string, std::size_t> files_;
};

/// Of a type's methods that could listen to that message, in order.
std::vector<const meta::Method*> listeners_for(const Type& type,
                                               const meta::MessageDescription& message);

}  // namespace troupe::detail
