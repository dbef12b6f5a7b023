#include "scene/file_graph.hpp"

#include "create/scene_state.hpp"
#include "read/scene_reader.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"

#include <deque>
#include <set>

namespace troupe::scene {
namespace {

using Use = FileReference::Use;

/// Returns the references in a file and in its prefabs. Valid prefabs are not read again
/// afterwards.
std::vector<FileReference> read_references(World& world, const std::string& file,
                                           FileGraph& graph) {
    std::vector<FileReference> file_references;
    Load load{world};
    load.file_references = &file_references;
    try {
        if (is_save(file) || read_scene(load, file).is_save) {
            read_files_of_save(load, file);
        }
        load.faults.throw_if_failed();
    } catch (const SceneError&) {
        return file_references;
    }
    load.add_to_library();
    if (Game& game = scene_state(world).game; game.id().empty()) {
        game.set_id(load.game_id);
    }
    for (const auto& prefab : load.promised()) {
        if (!prefab->file.empty()) {
            graph[prefab->file].is_model = !is_json_file(prefab->file);
            graph[prefab->file].is_slot &= is_users_file(world, prefab->file);
        }
    }
    return file_references;
}

/// Adds the scripts that others require, and returns the files that the scripts mention.
std::vector<std::string> follow_scripts(World& world, const std::string& scene, FileGraph& graph) {
    std::vector<std::string> files;
    for (const auto& [listed, scripts] : declared_types(world).scripts) {
        for (const auto& [holder, file] : scripts->required) {
            graph[file].is_slot = false;
            if (std::vector<std::string>& known = graph[holder].required;
                std::ranges::count(known, file) == 0) {
                known.push_back(file);
            }
        }
    }
    for (const auto& [text, file] : files_named_by_scripts(world, scene)) {
        std::filesystem::path folder = path_of(full_path(scene)).parent_path();
        for (const std::filesystem::path& part : path_of(text).lexically_normal()) {
            folder = part == ".." ? folder.parent_path() : folder;
        }
        std::string& highest = graph[file].way_through;
        highest = highest.empty() ? name_of(folder) : std::min(highest, name_of(folder));
        files.push_back(file);
    }
    return files;
}

}  // namespace

std::map<std::string, std::string> files_named_by_scripts(World& world, const std::string& scene) {
    std::map<std::string, std::string> files;
    for (const auto& [listed, scripts] : declared_types(world).scripts) {
        for (const std::string& text : scripts->mentioned) {
            std::error_code absent;
            if (const std::string file = file_beside(scene, text);
                path_of(text).is_relative() &&
                std::filesystem::is_regular_file(path_of(file), absent) && !is_save(file)) {
                files.emplace(text, file);
            }
        }
    }
    return files;
}

FileGraph file_graph_of(World& world, const std::string& scene) {
    FileGraph graph;
    std::deque<std::pair<std::string, Use>> waiting{{full_path(scene), Use::scene}};
    std::set<std::pair<std::string, Use>> seen{waiting.front()};
    for (; !waiting.empty(); waiting.pop_front()) {
        const auto [file, use] = waiting.front();
        graph[file].is_slot &= use == Use::slot;
        if (use == Use::slot || (use != Use::scene && use != Use::region && !is_json_file(file))) {
            continue;
        }
        for (FileReference& reference : read_references(world, file, graph)) {
            // A file under "user://" belongs to the player, whatever it is used for, and so does
            // what such a file names. A game that is itself kept there has files of its own.
            const bool is_players =
                reference.written.starts_with(core::user_scheme) ||
                (is_users_file(world, reference.beside) && !is_users_file(world, full_path(scene)));
            const Use next = is_players ? Use::slot : reference.use;
            if (next != Use::origin && seen.emplace(reference.file, next).second) {
                waiting.emplace_back(reference.file, next);
            }
            const Place place = reference.place;
            graph[full_path(place.source->file())].file_references.try_emplace(
                place.offset, std::move(reference));
        }
        for (const std::string& mentioned :
             follow_scripts(world, use == Use::scene ? file : scene, graph)) {
            if (seen.emplace(mentioned, Use::any).second) {
                waiting.emplace_back(mentioned, Use::any);
            }
        }
    }
    return graph;
}

}  // namespace troupe::scene
