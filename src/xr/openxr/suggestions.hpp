#pragma once

#include "openxr/actions.hpp"

namespace troupe::openxr {

/// Suggests the actions' bindings to the runtime. If the runtime refuses a vendor binding, throws
/// an `Error` that names the path at fault.
void suggest_bindings(const Runtime& runtime, std::span<const Action> actions, World& world);

}  // namespace troupe::openxr
