#pragma once

#include <troupe/ext/interfaces.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::scene {

/// The stock kinds of asset.
inline constexpr const char* model_kind = "model";
inline constexpr const char* picture_kind = "picture";

/// The interface that the scene library needs from the subsystem that stores a world's models,
/// pictures and other assets. Any thread may call these functions, except `free_unused`.
class TROUPE_API AssetStore {
public:
    /// A file that has been read.
    struct Loaded {
        std::string file{};
        /// The name of its kind of asset.
        std::string kind{};
        /// Every path that was accessed to read the file.
        std::vector<std::string> inputs{};
        std::vector<std::string> warnings{};
        /// Null once the data has been freed. The file is read again when it is next needed.
        std::shared_ptr<const void> data{};
    };
    using LoadedList = std::vector<std::shared_ptr<const Loaded>>;

    /// What a baked folder needs so that a file loads with no importer.
    struct Baked {
        /// If there are no bytes, the file and its inputs are copied unchanged.
        std::optional<std::string> bytes;
        /// The bytes are written beside the file, with this suffix added to its name. If the suffix
        /// is empty, they replace the file.
        std::string ending;
        /// Every path that was accessed to read the file.
        std::vector<std::string> inputs;
    };

    /// A model as the JSON text of one actor, whose paths are relative to the model's folder.
    /// Throws `Error` with the cause. It is called once for each file and world.
    virtual std::string prefab_text(const std::string& file) = 0;
    /// Whether a model that has been read has animation clips.
    virtual bool has_clips(const std::string& /*file*/) { return false; }

    virtual LoadedList loaded() { return {}; }
    /// Adopts an asset that another store has loaded, replacing this store's own copy.
    virtual void keep(const std::shared_ptr<const Loaded>& /*other*/) {}
    /// Throws `Error`.
    virtual void load(const std::string& /*file*/, const std::string& /*kind*/) {}
    /// Loads the file if a module's kind of asset claims its extension, and says whether one does.
    /// Throws `Error`.
    virtual bool load_if_claimed(const std::string& /*file*/) { return false; }
    /// Many actors have just gone, so unused assets should be freed without delay.
    virtual void free_unused() {}

    /// Returns nothing for a file that is not an asset. Throws `Error` for a damaged asset.
    virtual std::optional<Baked> bake(const std::string& /*file*/, bool /*known_as_model*/) {
        return std::nullopt;
    }

protected:
    ~AssetStore() = default;
};

}  // namespace troupe::scene
