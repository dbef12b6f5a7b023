#pragma once

// Reads what `Encoder` wrote. The first fault ends it, with a `SceneError`.

#include "core/restoration.hpp"
#include "scene/saved_entry.hpp"

#include <troupe/scene/detail/attachments.hpp>

namespace troupe::detail {

class Decoder {
public:
    Decoder(Document& document, const Attachments& attachments);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    [[nodiscard]] SavedEntry actor_entry(Json json) const;
    [[nodiscard]] SavedEntry booking_entry(Json json) const;

    Actor actor(Json reference);
    Ticket ticket(Json reference);
    Prefab prefab(Json reference);
    /// It is checked, and ready for `write_field`.
    Value value(const meta::Field& field, Json json);
    /// From "send" and "with". With neither, one that nothing takes.
    AnyMessage message(const SavedEntry& entry);
    /// The type that an object's "type" names.
    const Type& type(Json object, bool subsystem);

    /// An actor's entry is read in this order, each part for all actors before the next.
    Actor make_bare(const SavedEntry& entry, Lane& lane, Actor parent, std::optional<Key> serial);
    void furnish(const SavedEntry& entry, Actor actor);
    void fill(const SavedEntry& entry, Actor actor);
    void fill(Json fields, const Type& type, Behaviour& behaviour);
    void add_wire(Json json, Actor holder);

    /// Makes a reserved booking a timer or a listener, which has no link yet.
    void complete(const SavedEntry& entry, Lane& lane, Booking& reserved);
    void add_binding(Json json);

protected:
    /// These take what is not null, and throw `Error`.
    virtual Actor actor_numbered(const Value& number) = 0;
    virtual Ticket ticket_numbered(const Value& number) = 0;

    Document& document_;
    Engine& engine_;

private:
    void decode(Value& value, const meta::FieldType& type, Json at);
    void decode_structure(Value::Map& entries, const meta::MessageDescription& type, Json at);
    Value untyped(const Value& value);
    Value handle(meta::Kind kind, const Value& number);
    const meta::MessageDescription& message_type(Json name);
    const meta::Field& field_of(const meta::MessageDescription& type, Json name);
    void pass_over(Json at, std::string_view type, std::string_view field);

    const Attachments& attachments_;
    std::set<std::pair<std::string, std::string>> passed_over_;
    std::vector<const Type*> types_;
};

}  // namespace troupe::detail
