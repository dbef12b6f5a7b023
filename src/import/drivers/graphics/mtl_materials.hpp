#pragma once

#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

#include <map>
#include <string>

namespace troupe::import {

/// Reads the materials of an OBJ file. Assimp skips most of a map's options.
class MtlMaterials {
public:
    /// The rest of each line, keyed by the line's first word in lower case.
    using Statements = std::map<std::string, std::string>;

    explicit MtlMaterials(const Job& job);

    [[nodiscard]] bool has(const std::string& name) const { return materials_.contains(name); }
    [[nodiscard]] ConvertedMaterial convert(const std::string& name, Textures& textures) const;

private:
    int blender_;
    std::map<std::string, Statements> materials_;
};

}  // namespace troupe::import
