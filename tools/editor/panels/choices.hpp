#pragma once

// The lists of choices that the panels offer. They are built from type descriptions and from the
// files on disk.

#include "document/types.hpp"
#include "session.hpp"

#include <string>
#include <vector>

namespace troupe::editor {

struct Choice {
    std::string name{};
    /// Shown beside the name.
    std::string note{};
    std::string doc{};
};

using Choices = std::vector<Choice>;

/// Returns the indices of the choices that contain `text`. Exact matches come first, and then the
/// names that start with `text`.
[[nodiscard]] std::vector<std::size_t> matching(const Choices& choices, std::string_view text);

/// The behaviours that can be added to the actor, each with the dependencies that it would add.
[[nodiscard]] Choices behaviours_to_add(Session& session, const Types& types,
                                        const std::string& actor);
/// `messages_from` lists the messages that an actor sends and then those that it handles, because a
/// wire can trigger on both. `actor` may be "@subsystem".
[[nodiscard]] Choices messages_from(Session& session, const Types& types, const std::string& actor);
[[nodiscard]] Choices messages_to(Session& session, const Types& types, const std::string& actor);

enum class Reading : bool { no, yes };
/// The actor's properties, as a file spells them. State is read-only, so it needs `Reading::yes`.
[[nodiscard]] Choices properties_of(Session& session, const Types& types, const std::string& actor,
                                    Reading reading);

/// The names that a text may hold at that actor. `names` may be null.
[[nodiscard]] Choices names_for(Session& session, const std::string& actor, NameList names);
/// Those that take messages or have fields.
[[nodiscard]] Choices subsystem_choices(const Types& types);

/// The names are the world's paths, except that an open prefab's are the document's.
[[nodiscard]] Choices all_actors(Session& session);
/// The files in the scene's folder and a few levels below it, with paths relative to the scene.
[[nodiscard]] Choices files_beside(const Session& session);
/// The scene's prefabs, and the prefab files and models beside it.
[[nodiscard]] Choices things_to_place(const Session& session);
[[nodiscard]] Choices with_presets(Choices choices);
/// The recordings of the game's runs, newest first, and then those beside the scene.
[[nodiscard]] Choices recordings_of(Session& session);
/// What can be placed, and the other files that a scene can use. Each note is the kind of asset.
[[nodiscard]] Choices assets_of(const Session& session);

}  // namespace troupe::editor
