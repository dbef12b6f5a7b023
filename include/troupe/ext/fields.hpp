#pragma once

// Reading and writing fields by their descriptions. A value from outside is checked once, and can
// then be written any number of times.

#include <troupe/core/describe.hpp>
#include <troupe/core/value.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace troupe::ext {

/// The description of a C++ behaviour, subsystem, message or struct.
template <class T>
[[nodiscard]] TROUPE_PER_LIBRARY const auto& description_of() {
    if constexpr (std::is_base_of_v<Behaviour, T>) {
        return detail::behaviour_description<T>();
    } else {
        return detail::message_description<T>();
    }
}

template <class T>
[[nodiscard]] TROUPE_PER_LIBRARY const meta::FieldType& field_type_of() {
    return detail::field_type<T>;
}

/// Looks by name, by former name, and by the other of the US and British spellings. It gives null
/// if there is no such field.
const meta::Field* find_field(const meta::Description& type, std::string_view name);

/// `object` is a message, a struct, or a behaviour's `Behaviour*`. An unordered map comes out
/// sorted by key.
Value read_field(const meta::Field& field, const void* object);

/// Says how to check the values that come from one place, such as a file or the network. By default
/// a fault throws `Error`, a file's path stays as it is, and a prefab's name is a fault.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    /// `place` has the index of each list item or map entry on the way to the faulty part.
    virtual void fault(std::span<const std::size_t> place, const std::string& message);
    /// These two may throw `Error`, which becomes a fault.
    virtual std::string asset(const std::string& path, bool may_be_absent);
    virtual Prefab prefab(const std::string& name);

    /// The value was read from a field, which code may have filled with anything. So bounds do not
    /// apply, a quaternion keeps its length, an enumeration may be a number, and a number may be
    /// "NaN", "Infinity" or "-Infinity".
    bool verbatim = false;
};

struct Checked {
    bool valid = true;
    /// The value holds paths of actors, which `write_field` must resolve.
    bool references = false;
};

/// Reports every fault in the value, and rewrites it in the form in which the field reads back.
Checked check_value(const meta::Field& field, Value& value, ValueSource& source);
/// The same for a map of some of a message's fields. Null counts as an empty map.
Checked check_fields(const meta::MessageDescription& type, Value& with, ValueSource& source);

/// These two take checked values. Paths are followed from `origin`, and one that leads nowhere
/// throws `Error`. Writing a scalar or a vector allocates nothing.
void write_field(const meta::Field& field, void* object, const Value& value, Actor origin);
void write_fields(const meta::MessageDescription& type, void* message, const Value& with,
                  Actor origin);

/// Notes in a message that a file or a peer made it: see `MessageType::marks_authored`.
void mark_authored(AnyMessage& message);

/// A value, or a part of one, as `walk` shows it.
struct ValuePart {
    Value& value;
    /// It is never an optional. The parts of an untyped value have the kind `any`.
    const meta::FieldType& type;
    /// The innermost field that holds it.
    const meta::Field& field;
    /// As for `ValueSource::fault`.
    std::span<const std::size_t> place;
};

/// Visits a value and then, if `enter` gives true, the items or entries that the value has by then.
/// `leave` may be empty, and sees the value after those. Parts that do not have the shape of their
/// type, and entries that their struct lacks, are not entered.
void walk(Value& value, const meta::Field& field,
          const std::function<bool(const ValuePart&)>& enter,
          const std::function<void(const ValuePart&)>& leave = {});

/// The fields of one behaviour or message, by name. It does not own the object.
class Fields {
public:
    /// State is included, and so is `enabled`.
    explicit Fields(Behaviour& behaviour);
    Fields(World& world, const meta::MessageDescription& type, void* message)
        : world_{&world}, type_{&type}, object_{message} {}

    /// These two throw `Error` if there is no such field.
    [[nodiscard]] Value get(std::string_view name) const;
    /// The value must be of the field's type. As when C++ writes a member, bounds do not apply.
    void set(std::string_view name, Value value) const;

    [[nodiscard]] const meta::Description& type() const { return *type_; }
    [[nodiscard]] World& world() const { return *world_; }
    /// The message, or the `Behaviour*`.
    [[nodiscard]] void* object() const { return object_; }

private:
    [[nodiscard]] const meta::Field& field(std::string_view name) const;

    World* world_;
    const meta::Description* type_;
    void* object_;
    Behaviour* behaviour_ = nullptr;
};

}  // namespace troupe::ext
