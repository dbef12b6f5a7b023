#pragma once

#include "document/document_state.hpp"

namespace troupe::editor {

/// `field` declares names, as a state machine's `states` does. If `value` differs in exactly one
/// name from the value that the file gives the actor or subsystem, this changes that name and all
/// its uses. Returns whether a name was changed.
bool rename_declared(DocumentState& state, std::string_view subject, const meta::Field& field,
                     const Value& value);

}  // namespace troupe::editor
