#pragma once

namespace troupe::renderer {

/// Puts back GL's defaults for what no pass sets, but a program that owns the context may have.
void reset_foreign_state();

}  // namespace troupe::renderer
