#include "scene/prefab_library.hpp"

#include "scene/builder.hpp"
#include "scene/live/following.hpp"
#include "scene/scene_state.hpp"

#include <fmt/core.h>

namespace troupe::detail {

Actor StoredPrefab::build(Assembly& assembly, const SpawnOptions& options,
                          std::string_view lane) const {
    if (!blueprint || assembly.engine() != &Access::engine(world_)) {
        throw Error{fmt::format(R"(the prefab "{}" is not loaded in this world)", name_)};
    }
    Faults faults;
    Builder builder{world_, assembly, faults};
    const Actor actor = builder.create(*blueprint, options.parent,
                                       options.name.empty() ? blueprint->name : options.name,
                                       with_tags(blueprint->tags, options.tags), lane);
    builder.fill();
    faults.throw_if_failed();
    if (Following* following = scene_state(world_).following) {
        following->note_instance({shared_from_this(), blueprint, builder.actors()});
    }
    if (const auto& on_instance = scene_state(world_).on_instance) {
        on_instance(actor, *this);
    }
    return actor;
}

Prefab handle_of(std::shared_ptr<StoredPrefab> prefab) {
    Prefab handle;
    Access::source(handle) = std::move(prefab);
    return handle;
}

std::string no_such_prefab(std::string_view name, const Prefabs& known) {
    std::vector<std::string_view> names;
    for (const auto& entry : known) {
        names.emplace_back(entry.first);
    }
    const std::string hint = suggestion(name, names);
    return fmt::format(R"(there is no prefab "{}"{})", name,
                       hint.empty() ? R"(; add it under "prefabs", or name a .json file)" : hint);
}

void PrefabLibrary::absorb(PrefabLibrary& other) {
    files.merge(other.files);
    named_files.merge(other.named_files);
    optional_files.merge(other.optional_files);
    std::erase_if(all, [](const auto& prefab) { return prefab.expired(); });
    all.insert(all.end(), other.all.begin(), other.all.end());
    other.all.clear();
}

PrefabLibrary::~PrefabLibrary() {
    for (const auto& weak : all) {
        if (const auto prefab = weak.lock()) {
            prefab->blueprint.reset();
        }
    }
}

}  // namespace troupe::detail
