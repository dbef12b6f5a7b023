#pragma once

namespace troupe::renderer {

/// Restores GL's defaults for the state that no pass sets, but that a program which owns the
/// context may have changed.
void reset_foreign_state();

}  // namespace troupe::renderer
