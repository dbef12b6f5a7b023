#pragma once

#include "assets/load_model.hpp"
#include "support/scratch_folder.hpp"

#include <string>
#include <string_view>

namespace troupe::test {

/// Debian's assimp-testmodels.
inline const std::filesystem::path public_models = "/usr/share/assimp/models";

inline const std::filesystem::path cases = CASES;

inline constexpr std::string_view triangle_obj = "o triangle\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// A folder for models, with a cache and a module folder of its own.
struct Workshop : ScratchFolder {
    Workshop();

    /// Copies one of this suite's drivers into the workshop's module folder.
    void add_driver(const std::string& name);

    /// Writes crate.obj, and crate.mtl with the given lines as its one material.
    void write_crate(std::string_view material);

    [[nodiscard]] assets::BakedModel load(const std::filesystem::path& name) const;

    /// What loading throws, less the opening that names the file, which it checks.
    [[nodiscard]] std::string refusal(const std::filesystem::path& name) const;

    assets::ImportSettings settings;
};

/// A picture file one pixel wide, with three bytes for each pixel, from the top down.
[[nodiscard]] std::string picture_of(std::string_view pixels);

}  // namespace troupe::test
