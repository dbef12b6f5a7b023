#pragma once

// Between Values and fields. A value from outside is first checked, which reports every fault in
// it and rewrites it in its plainest form, and later assigned, perhaps many times.

#include <troupe/core/value.hpp>

#include <span>
#include <string>
#include <string_view>

namespace troupe::detail {

/// Where a value comes from. By default a fault throws `Error`, an asset path stays as it is, and
/// a prefab's name is a fault.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    /// `place` has the index of each list item or map entry on the way to the faulty part.
    virtual void fault(std::span<const std::size_t> place, const std::string& message);
    /// These two throw `Error`, which becomes a fault.
    virtual std::string asset(const std::string& path, bool may_be_absent);
    virtual Prefab prefab(const std::string& name);

    /// The value was written from a field, which code may have filled with anything. So it has no
    /// bounds, a quaternion keeps its length, an enumeration may be a number, and a number may be
    /// "NaN", "Infinity" or "-Infinity".
    bool verbatim = false;
};

struct Checked {
    bool valid = true;
    /// It holds paths of actors, which `write_field` must resolve.
    bool references = false;
};

Checked check_value(const meta::Field& field, Value& value, ValueSource& source);
/// The same for a map of some of a message's fields. Null is an empty map.
Checked check_fields(const meta::MessageDescription& type, Value& with, ValueSource& source);

/// These take checked values. Paths are followed from `origin`; one that leads nowhere throws
/// `Error`. Scalars and vectors allocate nothing.
void write_field(const meta::Field& field, void* object, const Value& value, Actor origin);
void write_fields(const meta::MessageDescription& type, void* message, const Value& with,
                  Actor origin);
/// An unordered map comes out sorted by key.
Value read_field(const meta::Field& field, const void* object);

/// By name, former name, or the other of its US and British spellings. Null if there is none.
const meta::Field* find_field(const meta::Description& type, std::string_view name);
/// The name with its first word that has two spellings in the other one; else the name itself.
std::string respelled(std::string_view name);
/// "Health has no field "mx"; did you mean "max"?"
std::string no_such_field(const meta::Description& type, std::string_view name);
/// `; did you mean "x"?` for the nearest of `names`, else a list of them if they are few.
std::string suggestion(std::string_view name, std::span<const std::string_view> names);

}  // namespace troupe::detail
