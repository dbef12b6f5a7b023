#pragma once

#include "document/document_state.hpp"

namespace troupe::editor {

/// Makes to an actor the changes that an instance's object, or an override, would make to it. The
/// layer's "name" and "prefab" are passed over. Call it inside an edit.
void apply_layer(DocumentState& state, const std::string& actor, Outline& source, Node& layer);

}  // namespace troupe::editor
