#pragma once

// Reads the values that `Encoder` wrote. It throws `SceneError` at the first fault.

#include "save/saved_entry.hpp"

#include "core/actors.hpp"
#include "core/restoration.hpp"
#include "core/worlds.hpp"
#include "save/attachments.hpp"

namespace troupe::scene {

class Decoder {
public:
    Decoder(Document& document, const Attachments& attachments);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    Actor actor(Json reference);
    Ticket ticket(Json reference);
    Prefab prefab(Json reference);
    /// The result is checked, and ready for `write_field`.
    Value value(const meta::Field& field, Json json);
    /// Reads "send" and "with". If both are absent, it returns a message that nothing handles.
    AnyMessage message(const SavedEntry& entry);

protected:
    /// These take a value that is not null, and throw `Error`.
    virtual Actor actor_numbered(const Value& number) = 0;
    virtual Ticket ticket_numbered(const Value& number) = 0;

    Value untyped(const Value& value);
    const meta::MessageDescription& message_type(Json name);
    const meta::Field& field_of(const meta::MessageDescription& type, Json name);
    /// Like `value`, but gives a warning and nothing if a declared type's field no longer takes the
    /// saved value. Such a type can change while a region is away, and an error would lose the
    /// region.
    std::optional<Value> kept_value(const meta::Description& type, const meta::Field& field,
                                    Json json);
    void warn_skipped(Json at, std::string_view type, std::string_view field);

    Document& document_;
    World& world_;

private:
    void decode(Value& value, const meta::Field& field, Json at);
    /// Drops the entries that the struct or message no longer has.
    void drop_unknown(Value::Map& entries, const meta::MessageDescription& type, Json at);
    Value handle(meta::Kind kind, const Value& number);
    const Attachments& attachments_;
    std::set<std::pair<std::string, std::string>> skipped_;
};

}  // namespace troupe::scene
