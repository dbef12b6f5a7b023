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

private:
    assets::ModelStore* store_ = nullptr;
};

}  // namespace troupe
