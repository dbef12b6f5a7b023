#include "save/save_attachments.hpp"

#include "create/scene_state.hpp"
#include "read/load.hpp"
#include "read/preamble.hpp"
#include "scene/file_paths.hpp"

#include <fmt/core.h>

namespace troupe::scene {
namespace {

bool is_on_disk(const std::string& file) {
    std::error_code absent;
    return std::filesystem::exists(path_of(file), absent);
}

std::shared_ptr<StoredPrefab> read_prefab(Document& save, Json json,
                                          const std::vector<AssetPath>& files,
                                          const std::vector<Document*>& groups) {
    const SavedEntry entry{save, json, {"file", "group", "name"}};
    if (entry.find("file")) {
        const auto index = entry.get<std::uint64_t>("file");
        require(save, json, index < files.size(), "it has no such file");
        return save.load.prefab_file(files[index].path, json.place());
    }
    const auto index = entry.get<std::uint64_t>("group");
    const std::string name = entry.text("name");
    require(save, json, index < groups.size() && groups[index]->named.contains(name),
            "it has no such prefab");
    return groups[index]->named.at(name);
}

/// A save names the files that declared its types, so that it gets the game's current scripts.
void read_saved_types(Document& save, const SavedEntry& root, const std::vector<AssetPath>& files,
                      const std::function<void()>& before_new_types) {
    for (const Json json : root.items("types")) {
        const auto index = located(save, json, [&] { return json.to_value().as<std::uint64_t>(); });
        require(save, json, index < files.size(), "it has no such file");
        if (declared_types(save.load.world).has_rivals ||
            std::ranges::count(save.load.library.declaring, files[index].path) == 0) {
            before_new_types();
            save.load.is_restoring = true;
            read_types_of(save.load, files[index].path, json.place());
        }
    }
}

Document& read_group(Document& save, Json json, const SavedPaths& paths) {
    const SavedEntry whole{save, json, {"beside", "prefabs", "included"}};
    std::vector<Json> parts = whole.items("included");
    parts.push_back(json);
    std::vector<Layer> layers;
    for (const Json part : parts) {
        const SavedEntry entry{save, part, {"beside", "prefabs", "included"}};
        const Json beside = entry.at("beside", JsonKind::string);
        Document& group = save.load.add_document(save.tape.source);
        group.file = paths.readable(beside);
        group.home = paths.own(beside);
        save.note_reference(beside, group.file, FileReference::Use::may_be_absent);
        layers.push_back({&group, entry.at("prefabs", JsonKind::object)});
    }
    save.load.prefab_group(*layers.back().document, layers);
    return *layers.back().document;
}

}  // namespace

SavedPaths::SavedPaths(Document& save, const SavedEntry& header, RestoreMode mode)
    : save_{save},
      mode_{mode},
      origin_{file_beside(save.file, header.text("folder") + "/save")},
      first_scene_{header.find("scene")} {
    save.note_reference(header.at("folder"), origin_, FileReference::Use::origin);
    std::string id;
    // Format 1 knows only the last scene.
    if (const std::optional<Json> json = header.find("game")) {
        const SavedEntry game{save, *json, {"id", "scene", "record"}};
        records_runs_ = game.find("record") && game.get<bool>("record");
        id = game.get<std::optional<std::string>>("id").value_or("");
        first_scene_ = game.at("scene");
        if (!id.empty()) {
            located(save, game.at("id"), [&] { check_game_id(id); });
            save.load.game_id = id;
        }
    }
    if (first_scene_ && !first_scene_->is(JsonKind::string)) {
        first_scene_.reset();
    }
    // A save under "user://" remains after its game has moved.
    if (const Game& running = scene_state(save.load.world).game;
        first_scene_ && !id.empty() && id == running.id() && !running.folder().empty()) {
        const std::string scene = file_beside(origin_, std::string{first_scene_->text()});
        saved_folder_ = name_of(path_of(scene).parent_path());
        running_folder_ = running.folder();
    }
    if (first_scene_) {
        save.note_reference(*first_scene_, readable(*first_scene_),
                            FileReference::Use::may_be_absent);
    }
}

std::optional<std::string> SavedPaths::in_running_game(const std::string& written) const {
    const std::optional<std::string> name =
        saved_folder_.empty() ? std::nullopt
                              : name_under(saved_folder_, file_beside(origin_, written));
    return name ? std::optional{running_folder_ + '/' + *name} : std::nullopt;
}

std::string SavedPaths::own(Json written) const {
    const std::string name{written.text()};
    if (name.starts_with(core::user_scheme)) {
        return located(save_, written, [&] { return expand_user(save_.load.game_id, name); });
    }
    return in_running_game(name).value_or(file_beside(save_.file, name));
}

std::string SavedPaths::readable(Json written) const {
    const std::string name{written.text()};
    std::string usual = own(written);
    // A game's art and scripts may lie beside its scenes' folder, and have moved along with it.
    const std::string moved =
        saved_folder_.empty() || name.starts_with(core::user_scheme)
            ? usual
            : file_beside(running_folder_ + "/scene",
                          file_from(saved_folder_ + "/scene", file_beside(origin_, name)));
    for (const std::string& place :
         {moved, usual, file_beside(save_.file, name), file_beside(origin_, name)}) {
        if (is_on_disk(place)) {
            return place;
        }
    }
    return usual;
}

void SavedPaths::give_to(Game& game) const {
    game.set_id(save_.load.game_id);
    game.records_runs |= records_runs_;
    if (first_scene_ && (mode_ == RestoreMode::new_run || game.first_scene().empty())) {
        game.set_first_scene(readable(*first_scene_));
    }
    if (mode_ == RestoreMode::new_run) {
        game.allow_writing_beside(save_.file);
        if (first_scene_ && is_json_file(own(*first_scene_))) {
            game.allow_writing_beside(own(*first_scene_));
        }
    }
    game.known_as = known_as;
}

Attachments read_attachments(Document& save, const SavedEntry& root, const SavedEntry& header,
                             SavedPaths& paths, const std::function<void()>& before_new_types) {
    Attachments attachments;
    Load& load = save.load;
    for (const Json json : root.at("files", JsonKind::list)) {
        const SavedEntry entry{save, json, {"path", "exists", "known_as"}};
        const Json written = entry.at("path", JsonKind::string);
        const bool needed = entry.get<bool>("exists");
        const std::string path = needed ? paths.readable(written) : paths.own(written);
        (needed ? load.library.named_files : load.library.optional_files).insert(path);
        if (needed && !is_on_disk(path)) {
            save.error(written, fmt::format(R"(this save needs the file "{}", which is not at {})",
                                            written.text(), path));
        }
        if (entry.find("known_as")) {
            paths.known_as[path] = entry.text("known_as");
        }
        save.note_reference(written, path,
                            needed ? FileReference::Use::may_be_absent : FileReference::Use::slot);
        attachments.files.push_back({path});
    }
    if (const auto scene = header.find("scene"); scene && scene->is(JsonKind::string)) {
        save.note_reference(*scene, paths.readable(*scene), FileReference::Use::may_be_absent);
    }
    load.faults.throw_if_failed();
    read_saved_types(save, root, attachments.files, before_new_types);
    std::vector<Document*> groups;
    for (const Json json : root.at("prefab_groups", JsonKind::list)) {
        groups.push_back(&read_group(save, json, paths));
    }
    for (const Json json : root.at("prefabs", JsonKind::list)) {
        attachments.prefabs.push_back(
            handle_of(read_prefab(save, json, attachments.files, groups)));
    }
    load.read_promised();
    load.faults.throw_if_failed();
    return attachments;
}

}  // namespace troupe::scene
