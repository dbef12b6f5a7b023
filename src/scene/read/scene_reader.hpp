#pragma once

#include "read/load.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::scene {

/// Everything that a scene file adds to a world or sets in it.
struct ScenePlan {
    /// Empty if the scene gives no id.
    std::string game_id;
    bool records_runs = false;
    std::optional<std::uint64_t> seed;
    std::optional<double> steps_per_second;
    /// The subsystems that the scene names, and their properties.
    std::vector<std::pair<const core::Type*, Place>> subsystems;
    std::vector<Assignment> settings;
    /// The file itself, and not only a file that it includes, sets one of the above.
    bool sets_world = false;
    Prefabs prefabs;
    std::vector<std::shared_ptr<const Blueprint>> roots;
    /// For a text that is being edited: that text, and its list of actors as the roots' parent.
    Source text;
    Child list;
    /// If the file is a prefab or a model, the name for its actor. Otherwise empty.
    std::string single_name;
    /// The file is a save, of which nothing has been read.
    bool is_save = false;

    [[nodiscard]] const std::string& name_of(const Blueprint& root) const {
        return single_name.empty() ? root.name : single_name;
    }
};

/// Whether a file with these keys at its top is a prefab.
bool holds_one_actor(const core::Catalog& catalog, std::span<const std::string_view> keys);
/// The file's name without its extension, and without characters that a path would misread.
std::string actor_name_for(const std::string& file);

/// Reads a file and all the files that it uses. Faults are left in `load`.
ScenePlan read_scene(Load& load, const std::string& file);

}  // namespace troupe::scene
