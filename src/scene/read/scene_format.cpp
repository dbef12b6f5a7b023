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

const meta::BehaviourDescription* SceneFormat::type_named(std::string_view name) const {
    const core::Type* type = state_->catalog.find_type(name);
    return type != nullptr ? type->description : nullptr;
}

const meta::MessageDescription* SceneFormat::message_named(std::string_view name) const {
    return state_->catalog.find_message(name);
}

std::string SceneFormat::name_of(const meta::BehaviourDescription& type) const {
    return state_->catalog.type(type).name;
}

std::string SceneFormat::name_of(const meta::MessageDescription& type) const {
    return state_->catalog.name_of(type);
}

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
std::string SceneFormat::instance_name(const std::string& holder, std::string prefabs,
                                       const std::string& written) try {
    const Limits limits;
    scene::Faults faults;
    const auto parse = [&](json::Tape& tape) {
        return parse_json(tape, tape.source->text(), limits.json_nesting, faults);
    };
    json::Tape own_tape{
        std::make_shared<json::SourceText>(holder, prefabs.empty() ? "{}" : std::move(prefabs))};
    std::optional<json::Json> own = parse(own_tape);
    std::string file = holder;
    std::string wanted = written;
    for (std::size_t depth = 0; depth < limits.prefab_nesting; ++depth) {
        std::optional<json::Tape> tape;
        std::optional<json::Json> prefab = own ? own->find(wanted) : own;
        if (!prefab) {
            // Another file cannot see the holder's prefabs.
            own.reset();
            file = scene::find_file(file, wanted).shown;
            if (scene::is_json_file(file)) {
                prefab = parse(tape.emplace(scene::read_source(file, limits)));
            }
        }
        if (const auto name = prefab ? prefab->find("name") : prefab) {
            return std::string{name->text()};
        }
        const auto base = prefab ? prefab->find("prefab") : prefab;
        if (!base) {
            break;
        }
        wanted = base->text();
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
