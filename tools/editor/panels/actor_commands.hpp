#pragma once

// The panels' commands on whole actors. Each command is one undo step, and selects the resulting
// actors. Nothing here uses widgets.

#include "session.hpp"

#include <optional>
#include <string>
#include <vector>

namespace troupe::editor {

/// With no parent, the new actor is a root, placed at the session's focus. In a prefab it
/// becomes a child of the top actor.
bool add_actor(Session& session, const std::string& parent);
/// Places a prefab, a model or a preset, at a point in the world or else at the focus.
bool place_prefab(Session& session, const std::string& prefab, std::optional<glm::vec3> at = {});
/// Places it as a child, at the parent's origin.
bool place_inside(Session& session, const std::string& prefab, const std::string& parent);

/// The selection as JSON text. Empty if it cannot be copied.
[[nodiscard]] std::string copy_selection(Session& session);
bool paste(Session& session, const std::string& text, const std::string& parent = {});

bool rename_actor(Session& session, const std::string& actor, const std::string& name);
bool duplicate_selection(Session& session);
bool delete_selection(Session& session);
bool make_prefab_of_selection(Session& session, const std::string& name);

/// The actors keep their world poses. If `before` is empty, they become the last children.
bool reparent(Session& session, const std::vector<std::string>& actors, std::string parent,
              const std::string& before = {});
/// Moves the actor one place up or down among its siblings.
bool shift_actor(Session& session, const std::string& actor, int by);
/// Returns the sibling that follows the actor in this file, or "" if the actor is the last.
[[nodiscard]] std::string next_sibling(const Session& session, const std::string& actor);

/// Shows the actors if the last of them is hidden, and otherwise hides them. A value that an actor
/// would inherit anyway is not written.
bool toggle_visible(Session& session, const std::vector<std::string>& actors);

}  // namespace troupe::editor
