#pragma once

#include "drivers/driver.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace troupe::import {

/// Adds pictures to the model, once each, and returns their indices. A missing or unreadable
/// picture causes a warning, and is replaced by a magenta chequerboard.
class Textures {
public:
    explicit Textures(Job& job) : job_{job} {}

    /// A picture that Assimp found in the model, or a file beside it.
    std::uint32_t named(const std::string& reference);
    /// A picture file in memory. `key` identifies the picture, and names it in warnings.
    std::uint32_t embedded(const std::string& key, std::string_view bytes);
    /// The picture that `make` returns. `make` runs once for each key, and may throw `Error`.
    std::uint32_t made(const std::string& key, const std::function<TextureData()>& make);
    /// Gives the warning, and returns the chequerboard.
    std::uint32_t stand_in(const std::string& warning);

    /// The map with `change` applied to each pixel, unless its picture is missing. `purpose`
    /// identifies the change in the cache key.
    std::optional<TextureUse> recolored(std::optional<TextureUse> use, const std::string& purpose,
                                        const std::function<glm::vec4(const glm::vec4&)>& change);

    /// The reference is valid until the next picture is added.
    [[nodiscard]] const TextureData& operator[](std::uint32_t index) const {
        return job_.model.textures[index];
    }

    /// Returns nothing if the map's picture is the chequerboard, which would only spoil a map that
    /// is not a colour.
    [[nodiscard]] std::optional<TextureUse> unless_missing(std::optional<TextureUse> use) const;

    void warn(const std::string& warning) const { job_.warnings.push_back(warning); }

    /// Removes the pictures that were only used to make others.
    void drop_unused();

private:
    Job& job_;
    std::map<std::string, std::uint32_t> indices_;
    std::optional<std::uint32_t> chequerboard_;
};

}  // namespace troupe::import
