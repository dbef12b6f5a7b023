#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/core/subsystem.hpp>

#include <memory>

namespace troupe {

namespace assets {
class ModelStore;
}

/// The answer to `Assets::request`.
struct TROUPE_API AssetLoaded {
    AssetPath file{};
    /// Empty if the file has loaded.
    std::string error{};

    static void describe(MessageType<AssetLoaded>& type);
};

/// The subsystem that gives a world its models and pictures.
class TROUPE_API Assets : public Subsystem {
public:
    static void describe(SubsystemType<Assets>& type);

    void start() override;

    /// Loads the file on first use, and waits for the importer if the file is not in the user's
    /// cache. Returns the same data for as long as any caller keeps the pointer; unused data is
    /// freed after a while. Safe to call from any thread. Throws an `Error` that names the file and
    /// the cause, and a later call tries again.
    [[nodiscard]] std::shared_ptr<const ModelData> model(const AssetPath& file);

    /// Like `model`, for a picture: PNG, JPEG, WebP, TGA, BMP or Radiance. A Radiance picture is
    /// `high_range`.
    [[nodiscard]] std::shared_ptr<const TextureData> texture(const AssetPath& file);

    /// Loads a model, a picture or a module's asset on another thread, and then posts
    /// `AssetLoaded`. The file's extension selects the kind. After the reply, asking for the data
    /// does not block.
    void request(const AssetPath& file, Actor reply_to);

private:
    assets::ModelStore* store_ = nullptr;
};

}  // namespace troupe
