#pragma once

#include <cstdint>

// Each shared library keeps its own copy of what is marked so, and the copies meet by name in the
// core. Otherwise the linker would silently merge two modules' different classes of one C++ name.
#define TROUPE_PER_LIBRARY __attribute__((visibility("hidden")))

namespace troupe {

class Actor;
class AnyMessage;
class Behaviour;
class Findings;
class Subsystem;
class Value;
class World;

namespace meta {
struct BehaviourDescription;
struct FieldType;
struct MessageDescription;
}  // namespace meta

namespace detail {

struct Access;
struct Anchor;
struct Delivery;
class Engine;

/// A serial number that is never used twice, above the index of a reusable slot.
using Key = std::uint64_t;
inline constexpr unsigned slot_bits = 24;

constexpr std::uint64_t serial_of(Key key) {
    return key >> slot_bits;
}

template <class M>
TROUPE_PER_LIBRARY const meta::MessageDescription& message_description();
template <class T>
TROUPE_PER_LIBRARY const meta::BehaviourDescription& behaviour_description();

}  // namespace detail
}  // namespace troupe
