#pragma once

#include "scene/source_text.hpp"

#include <functional>
#include <string>

namespace troupe::scene {

class AssetStore;

/// The options in which loading a live scene differs from an ordinary load.
struct LoadOptions {
    /// If not null, `text` is used instead of the file whose full path is `text_of`.
    Source text{};
    std::string text_of{};
    bool skip_unknown = false;
    bool prefab_alone = false;
    /// If not null, this store reads the models instead of the world's own store.
    AssetStore* models = nullptr;
    /// Called with the full path of each file before the file is accessed. May be empty.
    std::function<void(const std::string&)> on_file{};
};

}  // namespace troupe::scene
