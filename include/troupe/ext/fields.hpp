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

/// Finds a field by its name, its former name, or the other of its US and British spellings.
/// Returns null if there is no such field.
TROUPE_API const meta::Field* find_field(const meta::Description& type, std::string_view name);

/// An error such as: Health has no field "mx"; did you mean "max"?
[[nodiscard]] TROUPE_API std::string no_such_field(const meta::Description& type,
                                                   std::string_view name);

/// Pitch, yaw and roll, as a file writes a rotation, rounded to what a float can tell apart.
[[nodiscard]] TROUPE_API glm::vec3 degrees_of(glm::quat rotation);

/// `object` is a message, a struct, or a behaviour's `Behaviour*`. An unordered map comes out
/// sorted by key.
TROUPE_API Value read_field(const meta::Field& field, const void* object);

/// The policy for checking values from one source, such as a file or the network. By default, a
/// fault throws `Error`, file paths are left unchanged, and a prefab's name is a fault.
class TROUPE_API ValueSource {
public:
    virtual ~ValueSource() = default;

    /// `place` holds the index of each list item or map entry on the path to the faulty part.
    virtual void fault(std::span<const std::size_t> place, const std::string& message);
    /// `asset` and `prefab` may throw `Error`, which is reported as a fault.
    virtual std::string asset(const std::string& path, bool may_be_absent);
    virtual Prefab prefab(const std::string& name);

    /// Set this if the value was read from a field, which code may have filled with anything.
    /// Bounds are then ignored, a quaternion is not normalised, an enumeration may be a number, and
    /// a number may be "NaN", "Infinity" or "-Infinity".
    bool verbatim = false;
};

/// Checks values that come from code. It resolves prefabs and "user://" as `Actor::set` does.
class TROUPE_API CodeSource : public ValueSource {
public:
    explicit CodeSource(const World& world) : world_{world} {}

    std::string asset(const std::string& path, bool may_be_absent) override;
    Prefab prefab(const std::string& name) override;

private:
    const World& world_;
};

struct Checked {
    bool valid = true;
    /// The value holds paths of actors, which `write_field` must resolve.
    bool references = false;
};

/// Reports every fault in the value, and rewrites the value in the form that reading the field
/// would return.
TROUPE_API Checked check_value(const meta::Field& field, Value& value, ValueSource& source);
/// Like `check_value`, for a map of some of a message's fields. Null counts as an empty map.
TROUPE_API Checked check_fields(const meta::MessageDescription& type, Value& with,
                                ValueSource& source);

/// The value must have been checked. Actor paths are resolved from `origin`, and a path that leads
/// nowhere throws `Error`. Writing a scalar or a vector allocates nothing.
TROUPE_API void write_field(const meta::Field& field, void* object, const Value& value,
                            Actor origin);
TROUPE_API void write_fields(const meta::MessageDescription& type, void* message, const Value& with,
                             Actor origin);

/// Marks a message as made by a file or a peer. See `MessageType::marks_authored`.
TROUPE_API void mark_authored(AnyMessage& message);

/// A value, or a part of a value, that `walk` is visiting.
struct ValuePart {
    Value& value;
    /// Never an optional. The parts of an untyped value have the kind `any`.
    const meta::FieldType& type;
    /// The innermost field that contains the part.
    const meta::Field& field;
    /// As for `ValueSource::fault`.
    std::span<const std::size_t> place;
};

/// Calls `enter` for a value. If that returns true, walks the items or entries that the value has
/// after the call. `leave` may be empty, and is called for the value after its parts. The walk does
/// not enter parts that do not match their type's shape, or entries that their struct lacks.
TROUPE_API void walk(Value& value, const meta::Field& field,
                     const std::function<bool(const ValuePart&)>& enter,
                     const std::function<void(const ValuePart&)>& leave = {});

/// Access by name to the fields of one behaviour or message, which this class does not own.
class TROUPE_API Fields {
public:
    /// Covers the behaviour's properties, its state and `enabled`.
    explicit Fields(Behaviour& behaviour);
    Fields(World& world, const meta::MessageDescription& type, void* message)
        : world_{&world}, type_{&type}, object_{message} {}

    /// `get` and `set` throw `Error` if there is no such field.
    [[nodiscard]] Value get(std::string_view name) const;
    /// The value must have the field's type. Bounds are not checked, just as when C++ code writes a
    /// member.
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
