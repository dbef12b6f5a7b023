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

/// What the scene part needs of the subsystem that keeps a world's models, pictures and other
/// assets. Any thread may call these, apart from `free_unused`.
class AssetStore {
public:
    /// A file that has been read.
    struct Loaded {
        std::string file{};
        /// The name of its kind of asset.
        std::string kind{};
        /// Every path that reading it looked at.
        std::vector<std::string> inputs{};
        std::vector<std::string> warnings{};
        /// Null once it has been freed. It is then read again when it is next needed.
        std::shared_ptr<const void> data{};
    };
    using LoadedList = std::vector<std::shared_ptr<const Loaded>>;

    /// What a baked folder needs so that a file loads with no importer.
    struct Baked {
        /// With none, the file and its inputs are copied as they are.
        std::optional<std::string> bytes;
        /// The bytes lie beside the file, with this added to its name. With none they replace it.
        std::string ending;
        /// Every path that reading it looked at.
        std::vector<std::string> inputs;
    };

    /// A model as the JSON text of one actor, whose paths are relative to the model's folder.
    /// Throws `Error` with the cause. It is called once for each file and world.
    virtual std::string prefab_text(const std::string& file) = 0;
    /// Whether a model that has been read has animation clips.
    virtual bool has_clips(const std::string& /*file*/) { return false; }

    virtual LoadedList loaded() { return {}; }
    /// Takes what another store has loaded, in place of its own.
    virtual void keep(const std::shared_ptr<const Loaded>& /*other*/) {}
    /// Throws `Error`.
    virtual void load(const std::string& /*file*/, const std::string& /*kind*/) {}
    /// Loads the file if a module's kind of asset has its ending, and ignores any error.
    virtual void preload(const std::string& /*file*/) {}
    /// Many actors have just gone, so what nothing uses should be freed without delay.
    virtual void free_unused() {}

    /// Gives nothing for a file that is no asset. Throws `Error` for one that is damaged.
    virtual std::optional<Baked> bake(const std::string& /*file*/, bool /*known_as_model*/) {
        return std::nullopt;
    }

protected:
    ~AssetStore() = default;
};

}  // namespace troupe::scene
