#pragma once

#include "openxr/actions.hpp"

namespace troupe::openxr {

/// Tells the runtime where the actions are bound. Throws `Error` for a vendor binding that it
/// refuses, with the path at fault.
void suggest_bindings(const Runtime& runtime, std::span<const Action> actions, World& world);

}  // namespace troupe::openxr
