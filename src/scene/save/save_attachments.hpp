#pragma once

// The files and prefabs that a save names.

#include "save/saved_entry.hpp"
#include "save/saves.hpp"
#include "scene/game.hpp"

#include "save/attachments.hpp"

namespace troupe::scene {

/// Resolves the file names in a save, which are relative to the save's folder.
class SavedPaths {
public:
    /// Gives the load the save's game id, if the save has one.
    SavedPaths(Document& save, const SavedEntry& header, RestoreMode mode);

    /// Resolves a file that may be written. The result is never in the folder in which the save was
    /// made, unless the save is still there.
    [[nodiscard]] std::string own(Json written) const;
    /// Resolves a file that is only read. It falls back on the folder in which the save was made.
    [[nodiscard]] std::string readable(Json written) const;

    /// Sets the world's game to the game in the save.
    void give_to(Game& game) const;
    /// By full path: the name that the saving run used for each file in its hash.
    std::map<std::string, std::string> known_as;

private:
    /// Maps a file of the saved game to the running copy of that game. Nothing for any other file.
    [[nodiscard]] std::optional<std::string> in_running_game(const std::string& written) const;

    Document& save_;
    RestoreMode mode_;
    /// A file in the folder in which the save was made.
    std::string origin_;
    std::optional<Json> first_scene_;
    bool records_runs_ = false;
    /// Both are empty unless the save is of the running game, by its id.
    std::string saved_folder_;
    std::string running_folder_;
};

/// Throws `SceneError`.
Attachments read_attachments(Document& save, const SavedEntry& root, const SavedEntry& header,
                             SavedPaths& paths, const std::function<void()>& before_new_types);

}  // namespace troupe::scene
