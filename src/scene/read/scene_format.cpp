#include <troupe/ext/scene_format.hpp>

#include "read/actor_reader.hpp"
#include "read/scene_reader.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

namespace troupe::ext {

struct SceneFormat::State {
    /// A catalog closes its registry to `require`, so it gets a copy.
    explicit State(const Registry& registry) : catalog{Registry{registry}} {}

    core::Catalog catalog;
};

SceneFormat::SceneFormat(const Registry& registry) : state_{std::make_shared<State>(registry)} {}

SceneFormat::Property SceneFormat::well_known(std::string_view key) const {
    const auto [type, field] = state_->catalog.well_known(key);
    return type != nullptr ? Property{type->name, type->description, field} : Property{};
}

bool SceneFormat::is_prefab(std::span<const std::string_view> keys) const {
    return scene::holds_one_actor(state_->catalog, keys);
}

bool SceneFormat::lists_behaviours(std::string_view key) {
    return key == "behaviours" || key == scene::us_behaviours;
}

// It makes no blueprints, since that would import every model that the prefab shows.
std::string SceneFormat::instance_name(const std::string& holder, const std::string& written) try {
    const Limits limits;
    std::string file = scene::find_file(holder, written).shown;
    for (std::size_t depth = 0; depth < limits.prefab_nesting && scene::is_json_file(file);
         ++depth) {
        json::Tape tape{scene::read_source(file, limits)};
        scene::Faults faults;
        const auto root = parse_json(tape, tape.source->text(), limits.json_nesting, faults);
        if (const auto name = root ? root->find("name") : root) {
            return std::string{name->text()};
        }
        const auto base = root ? root->find("prefab") : root;
        if (!base) {
            break;
        }
        file = scene::find_file(file, std::string{base->text()}).shown;
    }
    return {};
} catch (const Error&) {
    // Loading the scene reports what is wrong with the file.
    return {};
}

std::string SceneFormat::root_name(const std::string& file) {
    return scene::actor_name_for(file);
}

}  // namespace troupe::ext
