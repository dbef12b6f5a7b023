#pragma once

#include "import/driver.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace troupe::import {

/// Adds the materials and textures that are used to the model, once each.
class Materials {
public:
    explicit Materials(Job& job) : job_{job} {}

    /// From an index among Assimp's materials to one among the model's.
    std::uint32_t convert(unsigned source_index);

    /// Which of a mesh's sets of coordinates the material's texture uses.
    [[nodiscard]] unsigned uv_set(unsigned source) const;

private:
    std::uint32_t texture(const std::string& reference);

    Job& job_;
    std::map<unsigned, std::uint32_t> materials_;
    std::map<std::string, std::uint32_t> textures_;
};

}  // namespace troupe::import
