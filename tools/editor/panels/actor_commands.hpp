#pragma once

// What the panels do to whole actors. Each is one step, and selects what it leaves. No widgets.

#include "session.hpp"

#include <string>
#include <vector>

namespace troupe::editor {

/// With no parent it is a root, at the session's focus. In a prefab file it goes under the top.
bool add_actor(Session& session, const std::string& parent);
bool place_prefab(Session& session, const std::string& prefab);
bool rename_actor(Session& session, const std::string& actor, const std::string& name);
bool duplicate_selection(Session& session);
bool delete_selection(Session& session);
bool make_prefab_of_selection(Session& session, const std::string& name);

/// They stay where they are in the world. With no `before`, they go last.
bool reparent(Session& session, const std::vector<std::string>& actors, const std::string& parent,
              const std::string& before = {});
/// One place up or down among its siblings.
bool shift_actor(Session& session, const std::string& actor, int by);
/// The sibling that this file writes after it. Empty for the last.
[[nodiscard]] std::string next_sibling(const Session& session, const std::string& actor);

/// Shows them if the last is hidden, and else hides them. It writes no value that they would
/// inherit anyway.
bool toggle_visible(Session& session, const std::vector<std::string>& actors);

}  // namespace troupe::editor
