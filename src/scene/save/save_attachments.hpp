#pragma once

// The files and prefabs that a save names.

#include "read/game.hpp"
#include "save/saved_entry.hpp"
#include "save/saves.hpp"

#include "save/attachments.hpp"

namespace troupe::scene {

/// Finds the files that a save names from its own folder.
class SavedPaths {
public:
    /// It gives the load the save's id, if that has one.
    SavedPaths(Document& save, const SavedEntry& header, RestoreMode mode);

    /// For a file that may be written: it is never in the folder in which the save was made,
    /// unless the save is still there.
    [[nodiscard]] std::string own(Json written) const;
    /// For one that is only read: that folder too, if the file is only there.
    [[nodiscard]] std::string readable(Json written) const;

    /// Makes the world's game the save's.
    void give_to(Game& game) const;
    /// By full path: what the run that saved called each file in its hash.
    std::map<std::string, std::string> known_as;

private:
    /// Where a file of the saved game is in the running copy of it. Nothing for any other.
    [[nodiscard]] std::optional<std::string> in_running_game(const std::string& written) const;

    Document& save_;
    RestoreMode mode_;
    /// A file in the folder in which the save was made.
    std::string origin_;
    std::optional<Json> first_scene_;
    /// Both are empty unless the save is of the running game, by its id.
    std::string saved_folder_;
    std::string running_folder_;
};

/// Throws `SceneError`.
Attachments read_attachments(Document& save, const SavedEntry& root, const SavedEntry& header,
                             SavedPaths& paths);

}  // namespace troupe::scene
