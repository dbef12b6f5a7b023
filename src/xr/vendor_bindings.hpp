#pragma once

#include "sample.hpp"

#include <span>
#include <string_view>

namespace troupe::xr {

/// Throws `Error` for what any runtime would refuse. Only a runtime knows its profiles' paths.
void check_bindings(std::span<const VendorBinding> bindings);

/// Throws `Error`, listing those that there are, if none has the name.
[[nodiscard]] const VendorBinding& binding_named(std::span<const VendorBinding> bindings,
                                                 std::string_view name);

/// What `XrAction` carries for it. An action that is absent is at rest.
[[nodiscard]] Value value_of(const VendorBinding& binding, std::span<const ActionSample> actions,
                             std::optional<Hand> hand);

/// The other way round. Throws `Error` for a value that does not fit the binding's type.
[[nodiscard]] ActionSample action_from(const VendorBinding& binding, const Value& value,
                                       std::optional<Hand> hand);

}  // namespace troupe::xr
