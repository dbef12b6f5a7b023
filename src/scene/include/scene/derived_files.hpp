#pragma once

#include <troupe/core/registry.hpp>
#include <troupe/ext/baking.hpp>

#include <vector>

namespace troupe::scene {

/// What modules work out from the scene, for a baked folder. Its actors are started only if it
/// needs a `SceneBaker`. There are no files for a save, or for a scene that cannot load by itself.
[[nodiscard]] TROUPE_API std::vector<ext::SceneBaker::File> derived_files_of(
    const Registry& registry, const std::string& scene);

}  // namespace troupe::scene
