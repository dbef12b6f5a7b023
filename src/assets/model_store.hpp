#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/asset_kind.hpp>

#include "load_model.hpp"
#include "scene/asset_store.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

namespace troupe::assets {

/// Stores a world's loaded assets. The scene loader reads prefabs from the store, and `Assets` is
/// the public interface. Different files can load concurrently, and an asset is kept while in use.
class ModelStore : public Subsystem, public scene::AssetStore {
public:
    static void describe(SubsystemType<ModelStore>& type);

    void start() override;
    void phase(Phase phase, float dt) override;
    bool has_clips(const std::string& file) override {
        return !model(file)->animation.clips.empty();
    }

    std::string prefab_text(const std::string& file) override;
    std::optional<Baked> bake(const std::string& file, bool known_as_model) override;
    LoadedList loaded() override;
    void keep(const std::shared_ptr<const Loaded>& other) override;
    void load(const std::string& file, const std::string& kind) override { data_of(file, kind); }
    bool load_if_claimed(const std::string& file) override;
    void free_unused() override { eager_sweep_until_ = steps_ + eager_sweep_steps; }
    std::shared_ptr<const ModelData> model(const std::string& file);
    std::shared_ptr<const TextureData> texture(const std::string& file);

    /// `kind` is "model", "picture" or the name of an asset kind that a module adds.
    std::shared_ptr<const void> data_of(const std::string& name, const std::string& kind);
    void load_by_ending(const std::string& file);

private:
    struct Slot {
        std::mutex loading;
        /// Written with both `loading` and `mutex_` held, and read with either held.
        std::shared_ptr<const Loaded> loaded;
        /// The last step in which the asset was requested or seen to be in use.
        std::atomic<std::uint64_t> used_in = 0;
    };

    /// An asset that is unused for this many steps is freed. The delay is long, so that a bullet's
    /// model is not reloaded for each shot.
    static constexpr std::uint64_t idle_steps = 600;
    /// For this many steps after `free_unused`, unused assets are freed at once. The period gives a
    /// frame time to release its references.
    static constexpr std::uint64_t eager_sweep_steps = 30;
    static constexpr std::uint64_t steps_between_sweeps = 60;

    /// Returns the module's asset kind that claims the file's extension, or null.
    [[nodiscard]] const ext::AnyAssetKind* kind_of(const std::string& file) const;
    [[nodiscard]] Loaded read(const std::string& file, const std::string& kind) const;
    Slot& slot_for(const std::string& file, const std::string& kind);
    void warn(const std::string& file, const std::vector<std::string>& warnings);
    void log_warnings();
    void sweep(std::uint64_t most_idle);

    ImportSettings settings_;
    std::vector<ext::AnyAssetKind*> kinds_;
    std::atomic<std::uint64_t> steps_ = 0;
    std::uint64_t eager_sweep_until_ = 0;
    std::mutex mutex_;
    /// Keyed by kind and then by file.
    std::map<std::pair<std::string, std::string>, Slot> slots_;
    /// Only the stepping thread may log, so other threads queue their warnings here.
    std::vector<std::string> warnings_;
    std::atomic<bool> has_warnings_ = false;
    std::atomic<std::thread::id> stepping_thread_;
};

}  // namespace troupe::assets
