#include "read/prefab_library.hpp"

#include <fmt/core.h>

namespace troupe::scene {

const StoredPrefab& stored_prefab(const Prefab& prefab) {
    return static_cast<const StoredPrefab&>(*detail::Access::source(prefab));
}

Prefab handle_of(std::shared_ptr<StoredPrefab> prefab) {
    Prefab handle;
    detail::Access::source(handle) = std::move(prefab);
    return handle;
}

std::string no_such_prefab(std::string_view name, const Prefabs& known) {
    std::vector<std::string_view> names;
    for (const auto& entry : known) {
        names.emplace_back(entry.first);
    }
    const std::string hint = core::suggestion(name, names);
    return fmt::format(R"(there is no prefab "{}"{})", name,
                       hint.empty() ? R"(; add it under "prefabs", or name a .json file)" : hint);
}

void PrefabLibrary::add_declaring(const std::vector<std::string>& more) {
    for (const std::string& file : more) {
        std::erase(declaring, file);
        declaring.push_back(file);
    }
}

void PrefabLibrary::absorb(PrefabLibrary& other) {
    included.merge(other.included);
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

}  // namespace troupe::scene
