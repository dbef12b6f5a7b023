#pragma once

// The panels' commands on prefabs, which may be written in another file than their instances. Each
// acts on the workspace's current session, and says there why it has failed.

#include "workspace.hpp"

namespace troupe::editor {

/// The path of the instance that the actor is, or comes with. Empty if there is none.
[[nodiscard]] std::string instance_around(const Session& session, const std::string& actor);

/// Shows a prefab alone. `written` is its name or its file, as the current file writes it.
bool open_prefab(Workspace& workspace, const std::string& written);

/// Moves all that the instance changes, apart from its name and its pose, into its prefab.
bool apply_overrides(Workspace& workspace, const std::string& instance);
/// The same for one property, of an instance or of one of its parts.
bool apply_override(Workspace& workspace, const std::string& actor, const std::string& property,
                    const Value& value);

bool unpack_selection(Session& session);
/// `file` starts from the scene's folder, and must not exist.
bool move_prefab_to_file(Session& session, const std::string& name, std::string file);

}  // namespace troupe::editor
