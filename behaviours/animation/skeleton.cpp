#include "skeleton.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/json.hpp>
#include <troupe/ext/text.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe::animation {
namespace {

std::span<const Value> items_under(const Value& object, std::string_view key) {
    const Value* found = object.find(key);
    const auto* items = found != nullptr ? std::get_if<Value::List>(&found->data()) : nullptr;
    return items != nullptr ? std::span{*items} : std::span<const Value>{};
}

template <class T>
void read_member(const Value& object, std::string_view key, T& member) {
    if (const Value* found = object.find(key)) {
        member = found->as<T>();
    }
}

void add_children(Skeleton& skeleton, const Value& actor, std::optional<std::size_t> parent) {
    for (const Value& child : items_under(actor, "children")) {
        Bone bone{.parent = parent};
        read_member(child, "name", bone.name);
        read_member(child, "position", bone.position);
        read_member(child, "rotation", bone.rotation);
        read_member(child, "scale", bone.scale);
        for (const Value& behaviour : items_under(child, "behaviours")) {
            read_member(behaviour, "weights", bone.weights);
        }
        bone.matrix = (parent ? skeleton.bones[*parent].matrix : glm::mat4{1}) *
                      compose(bone.position, bone.rotation, bone.scale);
        skeleton.paths.push_back(parent ? skeleton.paths[*parent] + '/' + bone.name : bone.name);
        skeleton.bones.push_back(std::move(bone));
        add_children(skeleton, child, skeleton.bones.size() - 1);
    }
}

/// Exporters decorate names, as in "b_Head_05", so the shortest names that contain this one come
/// before those that are spelt like it.
std::string suggest_bone(std::span<const std::string> paths, const std::string& name) {
    constexpr std::size_t most_shown = 8;
    std::vector<std::string_view> all;
    std::vector<std::string_view> containing;
    for (const std::string_view path : paths) {
        const std::string_view own = all.emplace_back(path.substr(path.rfind('/') + 1));
        if (ext::lower_case(std::string{own}).find(ext::lower_case(name)) != std::string::npos) {
            containing.push_back(own);
        }
    }
    std::ranges::stable_sort(containing, {}, [](std::string_view each) { return each.size(); });
    containing.resize(std::min(containing.size(), most_shown));
    return ext::suggestion(name, containing.empty() ? all : containing);
}

}  // namespace

Skeleton::Skeleton(const ModelData& model) {
    if (!model.prefab.empty()) {
        add_children(*this, ext::parse_json(model.prefab), std::nullopt);
    }
}

std::optional<std::size_t> Skeleton::index_of(const std::string& path) const {
    const auto found = std::ranges::find(paths, path);
    return found == paths.end() ? std::nullopt : std::optional<std::size_t>{found - paths.begin()};
}

glm::mat4 compose(glm::vec3 position, glm::quat rotation, glm::vec3 scale) {
    const glm::mat4 axes = glm::mat4_cast(rotation);
    return {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z, glm::vec4{position, 1}};
}

std::size_t find_bone(std::span<const std::string> paths, std::string name) {
    // The importer makes the same replacement in the names of nodes.
    std::ranges::replace(name, ':', '_');
    if (const auto whole = std::ranges::find(paths, name); whole != paths.end()) {
        return whole - paths.begin();
    }
    for (const std::string& ending : {'/' + name, '_' + name}) {
        const auto fits = [&](const std::string& path) { return path.ends_with(ending); };
        if (const auto first = std::ranges::find_if(paths, fits); first != paths.end()) {
            if (const auto second = std::find_if(first + 1, paths.end(), fits);
                second != paths.end()) {
                throw Error{fmt::format(R"(the bone "{}" could be "{}" or "{}"; give its path)",
                                        name, *first, *second)};
            }
            return first - paths.begin();
        }
    }
    throw Error{fmt::format(R"(the model has no bone "{}"{})", name, suggest_bone(paths, name))};
}

}  // namespace troupe::animation
