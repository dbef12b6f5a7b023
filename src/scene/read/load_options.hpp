#pragma once

#include "scene/source_text.hpp"

#include <functional>
#include <map>
#include <string>

namespace troupe::scene {

class Abridgement;
class AssetStore;

/// The options in which loading a live scene differs from an ordinary load.
struct LoadOptions {
    /// The texts that are used instead of files, by the files' full paths.
    std::map<std::string, Source> texts{};
    /// If not null, its text is one of those.
    Abridgement* abridgement = nullptr;
    /// If not empty, that entry of a scene's "prefabs" is read in place of the scene's actors.
    std::string prefab{};
    bool skip_unknown = false;
    bool prefab_alone = false;
    /// If not null, this store reads the models instead of the world's own store.
    AssetStore* models = nullptr;
    /// Called with the full path of each file before the file is accessed. May be empty.
    std::function<void(const std::string&)> on_file{};
};

}  // namespace troupe::scene
