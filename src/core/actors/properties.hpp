#pragma once

// Implements `Actor::set`, `Actor::value` and `Actor::peek`, within a lane and across lanes.

#include "core/catalog.hpp"

#include <cstddef>
#include <string_view>

namespace troupe::core {

void set_property(const Actor& actor, std::string_view property, const Value& value);
Value read_property(const Actor& actor, std::string_view property);
Value read_property(const Actor& actor, const Property& property);
/// `member` points to a pointer to a member, which is `size` bytes long. The result is null if the
/// actor lacks the behaviour.
const void* peek_field(const Actor& actor, const meta::BehaviourDescription& type,
                       const void* member, std::size_t size);

}  // namespace troupe::core
