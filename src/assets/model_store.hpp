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

/// A world's loaded assets. The scene loader reads prefabs from it, and `Assets` is its public
/// face. Files load side by side, and are kept while something uses them.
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
    void free_unused() override { hurry_until_ = steps_ + hurried_steps; }
    std::shared_ptr<const ModelData> model(const std::string& file);
    std::shared_ptr<const TextureData> texture(const std::string& file);

    /// `kind` is "model", "picture" or the name of a module's kind.
    std::shared_ptr<const void> data_of(const std::string& name, const std::string& kind);
    void load_by_ending(const std::string& file);

private:
    struct Slot {
        std::mutex loading;
        /// Written under both locks, and read under either.
        std::shared_ptr<const Loaded> loaded;
        /// The step in which it was last asked for, or seen in use.
        std::atomic<std::uint64_t> used_in = 0;
    };

    /// What nothing has used for this many steps is freed. They are many, so that a bullet's model
    /// is not read again for each shot.
    static constexpr std::uint64_t idle_steps = 600;
    /// After `free_unused` nothing may be idle for this many, in which a frame lets go of its
    /// share.
    static constexpr std::uint64_t hurried_steps = 30;
    static constexpr std::uint64_t steps_between_sweeps = 60;

    /// Null unless a module's kind has the file's ending.
    [[nodiscard]] const ext::AnyAssetKind* kind_of(const std::string& file) const;
    [[nodiscard]] Loaded read(const std::string& file, const std::string& kind) const;
    Slot& slot_for(const std::string& file, const std::string& kind);
    void warn(const std::string& file, const std::vector<std::string>& warnings);
    void log_warnings();
    void sweep(std::uint64_t most_idle);

    ImportSettings settings_;
    std::vector<ext::AnyAssetKind*> kinds_;
    std::atomic<std::uint64_t> steps_ = 0;
    std::uint64_t hurry_until_ = 0;
    std::mutex mutex_;
    /// By kind, and then by file.
    std::map<std::pair<std::string, std::string>, Slot> slots_;
    /// The log belongs to the stepping thread, so other threads' warnings wait here for it.
    std::vector<std::string> warnings_;
    std::atomic<bool> has_warnings_ = false;
    std::atomic<std::thread::id> stepping_thread_;
};

}  // namespace troupe::assets
