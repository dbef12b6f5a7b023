#include "scene/game.hpp"

#include "core/actors.hpp"
#include "core/hash.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no home.
std::string user_folder_of(std::string_view id) {
    std::error_code unreadable;
    const fs::path folder = ext::user_path(ext::UserFolder::data, "games" / path_of(id));
    const fs::path real = fs::weakly_canonical(folder, unreadable);
    return name_of(unreadable ? folder : real);
}

/// A baked folder stores a file from outside the game at "outside/N/folder/file".
std::string without_bake_number(std::string name) {
    constexpr std::string_view outside = "outside/";
    const std::size_t end = name.find_first_not_of("0123456789", outside.size());
    if (name.starts_with(outside) && end != std::string::npos && end > outside.size() &&
        name[end] == '/') {
        name.erase(outside.size(), end + 1 - outside.size());
    }
    return name;
}

}  // namespace

void check_game_id(std::string_view id) {
    if (id.empty() ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string_view::npos) {
        throw Error{R"(a game's id is made of a to z, 0 to 9, "_" and "-", as in "my-game")"};
    }
}

std::string expand_user(std::string_view id, const std::string& name) {
    if (!name.starts_with(core::user_scheme)) {
        return name;
    }
    if (id.empty()) {
        core::refuse_user_file(name);
    }
    const std::string folder = user_folder_of(id);
    if (folder.empty()) {
        throw Error{fmt::format(R"("{}" needs HOME or XDG_DATA_HOME to be set)", name)};
    }
    std::string rest = name.substr(core::user_scheme.size());
    std::ranges::replace(rest, '\\', '/');
    return name_of(path_of(folder + '/' + rest).lexically_normal());
}

namespace {

std::string id_in(const std::string& file, std::set<std::string>& seen) {
    if (!is_json_file(file) || !seen.insert(full_path(file)).second) {
        return {};
    }
    const Limits limits;
    Faults faults;
    Source source;
    faults.attempt(place_of_file(file), [&] { source = read_source(file, limits); });
    faults.throw_if_failed();
    Tape tape{source};
    const std::optional<Json> root =
        parse_json(tape, source->text(), 4ULL * limits.json_nesting, faults);
    std::optional<Json> at = root ? std::optional{root->find("save").value_or(*root)} : root;
    for (const char* key : {"game", "id"}) {
        at = at ? at->find(key) : at;
    }
    std::string id;
    if (at && at->is(JsonKind::string)) {
        faults.attempt(at->place(), [&] { check_game_id(id = at->text()); });
    } else if (const auto included = root ? root->find("include") : root) {
        for (const Json name : *included) {
            faults.attempt(name.place(), [&] {
                const std::string later =
                    id_in(find_file(file, std::string{name.text()}).shown, seen);
                id = later.empty() ? id : later;
            });
        }
    }
    faults.throw_if_failed();
    return id;
}

}  // namespace

std::string game_id_in(const std::string& file) {
    std::set<std::string> seen;
    return id_in(file, seen);
}

void Game::set_id(std::string id) {
    if (!id.empty()) {
        check_game_id(id);
    }
    user_folder_ = id.empty() ? "" : user_folder_of(id);
    id_ = std::move(id);
}

void Game::enter_scene(const std::string& file, const std::string& id) {
    if (!id.empty()) {
        set_id(id);
    }
    if (first_scene_.empty()) {
        set_first_scene(file);
        allow_writing_beside(file);
    }
}

void Game::set_first_scene(std::string file) {
    folder_ = name_of(path_of(file).parent_path());
    first_scene_ = std::move(file);
}

std::string Game::prepare(const std::string& name) const {
    const std::string file = expand(name);
    if (is_users(file)) {
        // Any error here is reported when the file is written.
        std::error_code ignored;
        fs::create_directories(path_of(file).parent_path(), ignored);
    }
    return file;
}

bool Game::is_users(const std::string& file) const {
    return name_under(user_folder_, file).has_value();
}

std::string Game::spell(const std::string& holder, const std::string& file) const {
    const std::optional<std::string> name = name_under(user_folder_, file);
    return name ? std::string{core::user_scheme} + *name : file_from(holder, file);
}

std::optional<std::string> Game::name_inside(const std::string& file) const {
    if (const auto known = known_as.find(file); known != known_as.end()) {
        return known->second;
    }
    if (const std::optional<std::string> name = name_under(user_folder_, file)) {
        return std::string{core::user_scheme} + *name;
    }
    const std::optional<std::string> name = name_under(folder_, file);
    return name ? std::optional{without_bake_number(*name)} : std::nullopt;
}

std::string Game::portable_name(const std::string& file) const {
    if (file.starts_with(core::user_scheme)) {
        return file;
    }
    // Code may name a file relative to the working folder, and a save then names it in full.
    const std::string full = path_of(file).is_absolute() ? file : full_path(file);
    return name_inside(full).value_or(core::name_outside(full));
}

void Game::allow_writing_beside(const std::string& file) {
    std::error_code absent;
    const std::string folder = name_of(path_of(full_path(file)).parent_path());
    if (fs::is_regular_file(path_of(file), absent) &&
        std::ranges::find(writable_, folder) == writable_.end()) {
        writable_.push_back(folder);
    }
}

std::optional<std::string> Game::objection_to_writing(const std::string& file) const {
    std::string target;
    try {
        target = name_of(ext::target_of(path_of(file)));
    } catch (const fs::filesystem_error& error) {
        return fmt::format("{} cannot be reached: {}", file, error.code().message());
    }
    const auto holds = [&](const std::string& root) {
        return name_under(root, target).has_value();
    };
    if (holds(user_folder_) || std::ranges::any_of(writable_, holds)) {
        return std::nullopt;
    }
    return fmt::format(R"({} is outside the folders that a game may write to; use the game's own )"
                       R"(folder, or "user://")",
                       target);
}

}  // namespace troupe::scene
