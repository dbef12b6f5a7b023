#pragma once

#include "interaction.hpp"

namespace troupe::ui {

/// Follows what has been shown and hidden. A focus that is no longer possible goes back to the
/// control that had it before a dialog opened, or else to the neighbour of a control that has gone,
/// or else to a modal panel's first control.
void keep_focus(const Interaction& ui);

}  // namespace troupe::ui
