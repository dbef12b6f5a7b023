#include "read/preamble.hpp"

#include "read/load.hpp"
#include "read/type_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {

namespace {

class IncludeReader {
public:
    std::vector<Layer> read(Document& document, Json root) {
        add(document, root);
        return std::move(layers_);
    }

private:
    void add(Document& document, Json root) {
        open_.push_back(full_path(document.file));
        if (const auto list = root.find("include");
            document.has(list, JsonKind::list, R"("include")")) {
            for (const Json name : *list) {
                include(document, name);
            }
        }
        open_.pop_back();
        layers_.push_back({&document, root});
    }

    void include(Document& holder, Json name) {
        Load& load = holder.load;
        const std::optional<FoundFile> file = holder.source_file(name, R"(an entry of "include")");
        if (!file) {
            load.faults.throw_if_failed();
        }
        if (std::ranges::find(open_, file->full) != open_.end()) {
            load.faults.give_up(name.place(),
                                fmt::format(R"("{}" would include itself)", name.text()));
        }
        if (open_.size() >= load.world.limits().prefab_nesting) {
            load.faults.give_up(name.place(), fmt::format("this is past the nesting limit of {}",
                                                          load.world.limits().prefab_nesting));
        }
        if (!is_json_file(file->full)) {
            load.faults.give_up(
                name.place(), R"(only a JSON file can be included; a script goes under "scripts")");
        }
        if (!seen_.insert(file->full).second) {
            return;
        }
        const auto opened = load.open(file->shown, name.place());
        if (!opened) {
            load.faults.throw_if_failed();
        }
        load.included.insert(file->full);
        check_keys(opened->document, opened->root);
        add(opened->document, opened->root);
    }

    static void check_keys(Document& document, Json root) {
        for (const Json key : root) {
            if (key.says("actors")) {
                document.error(
                    key,
                    R"(an included file has no "actors"; put them under "prefabs", or load the file with a Region)");
            } else if (std::ranges::find(scene_keys, key.text()) == scene_keys.end()) {
                document.unknown_key(key, "an included file", scene_keys);
            }
        }
        document.check_version(root.find("troupe"), root.find("$schema"));
    }

    std::vector<Layer> layers_;
    /// Full paths: of the files that are being read, and of all that have been included.
    std::vector<std::string> open_;
    std::set<std::string> seen_;
};

}  // namespace

std::vector<Layer> read_preamble(Document& document, Json root) {
    std::vector<Layer> layers = IncludeReader{}.read(document, root);
    read_types(layers);
    std::vector<Layer> groups;
    for (const auto& [holder, object] : layers) {
        if (const auto prefabs = object.find("prefabs");
            holder->has(prefabs, JsonKind::object, R"("prefabs")")) {
            groups.push_back({holder, *prefabs});
        }
    }
    document.load.prefab_group(document, groups);
    return layers;
}

void read_types_of(Load& load, const std::string& file, const Place& wanted_at) {
    load.scripted.clear();
    load.written_messages.clear();
    if (const auto opened = load.open(file, wanted_at)) {
        read_types(IncludeReader{}.read(opened->document, opened->root));
    }
    load.faults.throw_if_failed();
}

}  // namespace troupe::scene
