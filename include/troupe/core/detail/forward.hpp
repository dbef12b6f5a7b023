#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>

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

namespace core {
class DynamicType;
class Engine;
class Lane;
class PrefabSource;
struct Delivery;
struct RegistryData;
}  // namespace core

namespace detail {

struct Access;
struct Anchor;
struct RunDelivery;

/// The high bits are a serial number that is never reused. The low bits index a reusable slot.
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
