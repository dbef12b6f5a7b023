#pragma once

#include "read/source_text.hpp"

#include <functional>
#include <string>

namespace troupe::scene {

class AssetStore;

/// How the load of a live scene differs from any other.
struct LoadOptions {
    /// Unless it is null, it stands in for the file with that full path.
    Source text{};
    std::string text_of{};
    bool skip_unknown = false;
    bool prefab_alone = false;
    /// Unless it is null, it reads the models in place of the world's own.
    AssetStore* models = nullptr;
    /// Is given the full path of each file before that is looked at. May be empty.
    std::function<void(const std::string&)> on_file{};
};

}  // namespace troupe::scene
