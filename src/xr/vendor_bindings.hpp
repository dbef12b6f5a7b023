#pragma once

#include "sample.hpp"

#include <span>
#include <string_view>

namespace troupe::xr {

/// Throws `Error` for a binding that every runtime would refuse. Only a runtime can check whether a
/// profile has a given path.
void check_bindings(std::span<const VendorBinding> bindings);

/// If no binding has the name, throws an `Error` that lists the existing bindings.
[[nodiscard]] const VendorBinding& binding_named(std::span<const VendorBinding> bindings,
                                                 std::string_view name);

/// Returns the value that `XrAction` carries for the binding. An absent action reads as at rest.
[[nodiscard]] Value value_of(const VendorBinding& binding, std::span<const ActionSample> actions,
                             std::optional<Hand> hand);

/// The inverse of `value_of`. Throws `Error` for a value that does not fit the binding's type.
[[nodiscard]] ActionSample action_from(const VendorBinding& binding, const Value& value,
                                       std::optional<Hand> hand);

}  // namespace troupe::xr
