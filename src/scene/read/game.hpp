#pragma once

// The game that a world runs: where it lies, its folder for the user, and where it may write.
// Paths here are full paths.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// Throws `Error`, with the rule, if it cannot be a game's id.
void check_game_id(std::string_view id);

/// The full path for a name that begins with "user://"; any other name is given back. Throws
/// `Error` if the id is empty.
std::string expand_user(std::string_view id, const std::string& name);

/// The id that a scene or a save gives. Empty if it gives none. Throws `SceneError` for a file that
/// cannot be read that far.
std::string game_id_in(const std::string& file);

class Game {
public:
    /// Throws `Error` for an id that `check_game_id` refuses. It may be empty.
    void set_id(std::string id);
    [[nodiscard]] const std::string& id() const { return id_; }

    /// A scene has been loaded, with an id of its own or an empty one.
    void enter_scene(const std::string& file, const std::string& id);

    /// The game's folder is that of its first scene. Both are empty until there is one.
    void set_first_scene(std::string file);
    [[nodiscard]] const std::string& first_scene() const { return first_scene_; }
    [[nodiscard]] const std::string& folder() const { return folder_; }

    /// As `expand_user`.
    [[nodiscard]] std::string expand(const std::string& name) const {
        return expand_user(id_, name);
    }
    /// The same for a file that is about to be written: it makes the folders under "user://".
    [[nodiscard]] std::string prepare(const std::string& name) const;
    [[nodiscard]] bool is_users(const std::string& file) const;
    /// A file as `holder` would write it: from "user://", or else from the holder's folder.
    [[nodiscard]] std::string spell(const std::string& holder, const std::string& file) const;

    /// What a hash calls a file, wherever the game lies. Nothing if it is outside the game.
    [[nodiscard]] std::optional<std::string> name_inside(const std::string& file) const;
    [[nodiscard]] std::string portable_name(const std::string& file) const;
    /// The names that a save gave its files, which may have been found elsewhere since.
    std::map<std::string, std::string> known_as;

    /// Lets the game's files write under the folder of that one, if it is a plain file.
    void allow_writing_beside(const std::string& file);
    /// Says why a scene or an input file may not write that file, if it may not.
    [[nodiscard]] std::optional<std::string> objection_to_writing(const std::string& file) const;

private:
    std::string id_;
    std::string user_folder_;
    std::string first_scene_;
    std::string folder_;
    std::vector<std::string> writable_;
};

}  // namespace troupe::scene
