#pragma once

#include "document/document_state.hpp"

namespace troupe::editor {

/// For a field that declares names, as a state machine's `states` does. If `value` differs in just
/// one name from what the file gives the actor or subsystem, this changes that name and all its
/// uses. It says whether it did.
bool rename_declared(DocumentState& state, std::string_view subject, const meta::Field& field,
                     const Value& value);

}  // namespace troupe::editor
