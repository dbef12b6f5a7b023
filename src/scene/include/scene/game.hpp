#pragma once

#include <troupe/core/compiler.hpp>

// The game that a world runs: its location, its user folder, and where it may write. Paths here are
// full paths.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// Throws an `Error` that states the rule, if `id` is not a valid game id.
TROUPE_API void check_game_id(std::string_view id);

/// The full path for a name that begins with "user://"; any other name is returned unchanged.
/// Throws `Error` if the id is needed and empty.
TROUPE_API std::string expand_user(std::string_view id, const std::string& name);

/// The game id in a scene or a save, or empty if it has none. Throws `SceneError` for a file that
/// cannot be read that far.
TROUPE_API std::string game_id_in(const std::string& file);

class TROUPE_API Game {
public:
    /// Throws `Error` for an id that `check_game_id` refuses. An empty id is allowed.
    void set_id(std::string id);
    [[nodiscard]] const std::string& id() const { return id_; }

    /// Call when a scene has been loaded. `id` is the scene's game id, which may be empty.
    void enter_scene(const std::string& file, const std::string& id);

    /// The game's folder is that of its first scene. Both are empty until a scene is loaded.
    void set_first_scene(std::string file);
    [[nodiscard]] const std::string& first_scene() const { return first_scene_; }
    [[nodiscard]] const std::string& folder() const { return folder_; }

    /// A scene has asked for each run of the game to be recorded.
    bool records_runs = false;

    /// As `expand_user`.
    [[nodiscard]] std::string expand(const std::string& name) const {
        return expand_user(id_, name);
    }
    /// Like `expand`, for a file about to be written. It also creates the folders under "user://".
    [[nodiscard]] std::string prepare(const std::string& name) const;
    [[nodiscard]] bool is_users(const std::string& file) const;
    /// The name that the file `holder` would use for `file`: relative to "user://", or else to the
    /// holder's folder.
    [[nodiscard]] std::string spell(const std::string& holder, const std::string& file) const;

    /// A file's name in hashes, which does not depend on the game's location. Returns nothing if
    /// the file is outside the game.
    [[nodiscard]] std::optional<std::string> name_inside(const std::string& file) const;
    [[nodiscard]] std::string portable_name(const std::string& file) const;
    /// The names that a save gave its files, which may have been found elsewhere since.
    std::map<std::string, std::string> known_as;

    /// Lets the game's files write under the folder of `file`, if that is a regular file.
    void allow_writing_beside(const std::string& file);
    /// Returns the reason why a scene or an input file may not write `file`, or nothing if it may.
    [[nodiscard]] std::optional<std::string> objection_to_writing(const std::string& file) const;

private:
    std::string id_;
    std::string user_folder_;
    std::string first_scene_;
    std::string folder_;
    std::vector<std::string> writable_;
};

}  // namespace troupe::scene
