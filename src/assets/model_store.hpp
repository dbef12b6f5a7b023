#pragma once

#include <troupe/core/describe.hpp>

#include "assets/load_model.hpp"
#include "scene/model_reader.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

namespace troupe::assets {

/// A world's loaded models. The scene loader reads prefabs from it, and `Assets` is its public
/// face. Models load side by side, and each once.
class ModelStore : public detail::ModelReader {
public:
    static void describe(SubsystemType<ModelStore>& type);

    void start() override;
    void phase(Phase phase, float dt) override;
    bool has_clips(const std::string& file) override {
        return !model(file)->animation.clips.empty();
    }

    std::string prefab_text(const std::string& file) override;
    std::optional<Baked> bake(const std::string& file, bool known_as_model) override;
    Shelf loaded() override;
    void keep(const std::shared_ptr<const Loaded>& other) override;
    void load(const std::string& file, bool picture) override;
    std::shared_ptr<const ModelData> model(const std::string& file);
    std::shared_ptr<const TextureData> texture(const std::string& file);

private:
    struct Slot {
        std::mutex loading;
        /// Written under both locks, and read under either.
        std::shared_ptr<const Loaded> loaded;
    };

    std::shared_ptr<const ModelData> data_of(const std::string& file, AssetKind kind);
    Slot& slot_for(const std::string& file, AssetKind kind);
    void warn(const std::string& file, const std::vector<std::string>& warnings);
    void log_warnings();

    ImportSettings settings_;
    std::mutex mutex_;
    std::unordered_map<std::string, Slot> models_;
    std::unordered_map<std::string, Slot> pictures_;
    /// The log belongs to the stepping thread, so other threads' warnings wait here for it.
    std::vector<std::string> warnings_;
    std::atomic<bool> has_warnings_ = false;
    std::atomic<std::thread::id> stepping_thread_;
};

}  // namespace troupe::assets
