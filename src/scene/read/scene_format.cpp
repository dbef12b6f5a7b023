#include <troupe/ext/scene_format.hpp>

#include "read/actor_reader.hpp"
#include "read/scene_reader.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

#include <deque>

namespace troupe::ext {

namespace {

/// Finds the prefabs that a file can name: its own, and those of the files that it includes.
class PrefabFinder {
public:
    /// Returns the file's object.
    std::optional<json::Json> enter(const json::Source& source) {
        scene::Faults faults;
        const auto root =
            parse_json(tapes_.emplace_back(source), source->text(), Limits{}.json_nesting, faults);
        if (const auto included = root ? root->find("include") : root) {
            for (const json::Json name : *included) {
                if (const auto file = scene::find_file(source->file(), std::string{name.text()});
                    seen_.insert(file.full).second) {
                    enter(scene::read_source(file.shown, {}));
                }
            }
        }
        if (const auto prefabs = root ? root->find("prefabs") : root;
            prefabs && prefabs->is(json::JsonKind::object)) {
            for (const json::Json key : *prefabs) {
                named.insert_or_assign(std::string{key.text()}, key.value());
            }
        }
        return root;
    }

    std::map<std::string, json::Json> named;

private:
    std::deque<json::Tape> tapes_;
    std::set<std::string> seen_;
};

}  // namespace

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
    const auto [type, field, part] = state_->catalog.well_known(key);
    return type != nullptr ? Property{type->name, type->description, field} : Property{};
}

SceneFormat::Property SceneFormat::property(std::string_view address) const try {
    const auto [type, field, part] = state_->catalog.property(address);
    return {type->name, type->description, field, part};
} catch (const Error&) {
    return {};
}

bool SceneFormat::is_prefab(std::span<const std::string_view> keys) const {
    return scene::holds_one_actor(state_->catalog, keys);
}

bool SceneFormat::lists_behaviours(std::string_view key) {
    return key == "behaviours" || key == scene::us_behaviours;
}

// It makes no blueprints, since that would import every model that the prefab shows.
std::string SceneFormat::instance_name(const std::string& holder, std::string keys,
                                       const std::string& written) try {
    PrefabFinder finder;
    finder.enter(std::make_shared<json::SourceText>(holder, std::move(keys)));
    std::string file = holder;
    std::string wanted = written;
    for (std::size_t depth = 0; depth < Limits{}.prefab_nesting; ++depth) {
        std::optional<json::Json> prefab;
        if (const auto named = finder.named.find(wanted); named != finder.named.end()) {
            prefab = named->second;
            file = prefab->place().source->file();
        } else {
            // Another file cannot see the holder's prefabs.
            finder.named.clear();
            file = scene::find_file(file, wanted).shown;
            prefab =
                scene::is_json_file(file) ? finder.enter(scene::read_source(file, {})) : prefab;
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
