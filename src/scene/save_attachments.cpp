#include "scene/save_attachments.hpp"

#include "scene/file_paths.hpp"
#include "scene/load.hpp"

#include <fmt/core.h>

namespace troupe::detail {
namespace {

bool exists(const std::string& file) {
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

}  // namespace

std::string saved_file(const Document& save, const SavedEntry& header, const std::string& written) {
    const std::string here = file_beside(save.file, written);
    const std::string there = file_beside(header.text("folder") + "/save", written);
    return !exists(here) && exists(there) ? there : here;
}

Attachments read_attachments(Document& save, const SavedEntry& root, const SavedEntry& header) {
    Attachments attachments;
    Load& load = save.load;
    for (const Json json : root.at("files", JsonKind::list)) {
        const SavedEntry entry{save, json, {"path", "exists"}};
        const std::string path = saved_file(save, header, entry.text("path"));
        if (exists(path)) {
            load.library.named_files.insert(path);
        } else if (entry.get<bool>("exists")) {
            save.error(entry.at("path"),
                       fmt::format(R"(this save needs the file "{}", which is not at {})",
                                   entry.text("path"), path));
        }
        save.mention(entry.at("path"), path, Mention::Use::may_be_absent);
        attachments.files.push_back({path});
    }
    if (const auto scene = header.find("scene"); scene && scene->is(JsonKind::string)) {
        save.mention(*scene, saved_file(save, header, header.text("scene")),
                     Mention::Use::may_be_absent);
    }
    load.faults.throw_if_failed();
    std::vector<Document*> groups;
    for (const Json json : root.at("prefab_groups", JsonKind::list)) {
        const SavedEntry entry{save, json, {"beside", "prefabs"}};
        Document& group = *groups.emplace_back(&load.add_document(save.tape.source));
        group.file = saved_file(save, header, entry.text("beside"));
        save.mention(entry.at("beside"), group.file, Mention::Use::may_be_absent);
        load.prefab_group(group, entry.at("prefabs", JsonKind::object));
    }
    for (const Json json : root.at("prefabs", JsonKind::list)) {
        attachments.prefabs.push_back(
            handle_of(read_prefab(save, json, attachments.files, groups)));
    }
    load.read_promised();
    load.faults.throw_if_failed();
    return attachments;
}

}  // namespace troupe::detail
