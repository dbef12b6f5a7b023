#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/core/subsystem.hpp>

#include <memory>

namespace troupe {

namespace assets {
class ModelStore;
}

/// The answer to `Assets::request`.
struct AssetLoaded {
    AssetPath file{};
    /// Empty if the file has loaded.
    std::string error{};

    static void describe(MessageType<AssetLoaded>& type);
};

/// The subsystem that gives a world its models and pictures.
class Assets : public Subsystem {
public:
    static void describe(SubsystemType<Assets>& type);

    void start() override;

    /// Loads the file the first time that it is asked for, waiting for the importer if the user's
    /// cache does not have it, and gives the same data for as long as someone keeps the pointer.
    /// What nobody keeps is freed after a while. Any thread may call this.
    /// Throws `Error`, naming the file and the cause; asking again tries again.
    [[nodiscard]] std::shared_ptr<const ModelData> model(const AssetPath& file);

    /// The same for a picture: PNG, JPEG, TGA, BMP, or Radiance, which is `high_range`.
    [[nodiscard]] std::shared_ptr<const TextureData> texture(const AssetPath& file);

    /// Loads a model, a picture or a module's asset on another thread, choosing its kind by the
    /// file's ending, and then posts `AssetLoaded`. Asking for the data after that does not wait.
    void request(const AssetPath& file, Actor reply_to);

private:
    assets::ModelStore* store_ = nullptr;
};

}  // namespace troupe
