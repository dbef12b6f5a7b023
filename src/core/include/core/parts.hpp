#pragma once

// The parts of a property that an address can name: a vector's x, y, z and w, a rotation's x, y and
// z in degrees, a colour's r, g and b, a struct's fields and a map's keys.

#include "core/catalog.hpp"

namespace troupe::core {

/// A field with the type and the bounds of the property's part, for checking values. It cannot be
/// read or written. Throws `Error` if no value of the property could have that part.
TROUPE_API meta::Field described_part(const Property& property);

/// Both take the value of the whole field, and throw `Error` if it lacks the part. A part of null
/// is null. The result of `with_part` has yet to be checked.
TROUPE_API Value part_of(const Property& property, Value whole);
TROUPE_API Value with_part(const Property& property, Value whole, const Value& part);

}  // namespace troupe::core
