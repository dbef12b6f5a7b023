#pragma once

// The lists from which the panels let one choose. They come from descriptions and from the disk.

#include "document/types.hpp"
#include "session.hpp"

#include <string>
#include <vector>

namespace troupe::editor {

struct Choice {
    std::string name{};
    /// Shown beside it.
    std::string note{};
    std::string doc{};
};

using Choices = std::vector<Choice>;

/// The places of those that hold `text`: exact ones first, then those that start with it.
[[nodiscard]] std::vector<std::size_t> matching(const Choices& choices, std::string_view text);

/// What an actor can be given, each with what would come along.
[[nodiscard]] Choices behaviours_to_add(Session& session, const Types& types,
                                        const std::string& actor);
/// What an actor sends, and then what it takes: a wire hears both. `actor` may be "@subsystem".
[[nodiscard]] Choices messages_from(Session& session, const Types& types, const std::string& actor);
[[nodiscard]] Choices messages_to(Session& session, const Types& types, const std::string& actor);

enum class Reading : bool { no, yes };
/// As a file writes them. State can only be read.
[[nodiscard]] Choices properties_of(Session& session, const Types& types, const std::string& actor,
                                    Reading reading);

/// By the world's paths.
[[nodiscard]] Choices all_actors(Session& session);
/// Those in the scene's folder and a few below it, relative to the scene.
[[nodiscard]] Choices files_beside(const Session& session);
/// The scene's prefabs, and the prefab files and models beside it.
[[nodiscard]] Choices things_to_place(const Session& session);

}  // namespace troupe::editor
