#pragma once

#include "read/load.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::scene {

/// All that a scene file asks of a world.
struct ScenePlan {
    /// Empty if it gives none.
    std::string game_id;
    std::optional<std::uint64_t> seed;
    std::optional<double> steps_per_second;
    /// The subsystems that it names, and their properties.
    std::vector<std::pair<const core::Type*, Place>> subsystems;
    std::vector<Assignment> settings;
    Prefabs prefabs;
    std::vector<std::shared_ptr<const Blueprint>> roots;
    /// The file is a prefab or a model, and this is what to call its actor.
    std::string single_name;
    /// The file is a save, of which nothing has been read.
    bool is_save = false;

    [[nodiscard]] const std::string& name_of(const Blueprint& root) const {
        return single_name.empty() ? root.name : single_name;
    }
};

/// Reads a file and all that it leads to. Its faults are left in `load`.
ScenePlan read_scene(Load& load, const std::string& file);

}  // namespace troupe::scene
