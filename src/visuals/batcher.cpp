#include "batcher.hpp"

#include <atomic>

namespace troupe::visuals {
namespace {

/// Unique in the process, since one renderer may draw several worlds.
std::uint64_t new_revision() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

}  // namespace

std::size_t Batcher::Hash::operator()(const Key& key) const {
    return std::hash<const ModelData*>{}(key.model) + std::size_t{key.part} * 31 +
           std::hash<std::optional<float>>{}(key.state.cutout);
}

void Batcher::add(const std::shared_ptr<const ModelData>& model, std::uint32_t part,
                  DrawState state, const DrawInstance& instance) {
    if (const Key key{model.get(), part, state}; key != last_key_) {
        const auto [entry, is_new] = index_.try_emplace(key, batches_.size());
        if (is_new) {
            batches_.push_back({.model = model, .part = part, .state = state});
            progress_.emplace_back();
        }
        last_key_ = key;
        last_index_ = entry->second;
    }
    std::vector<DrawInstance>& instances = batches_[last_index_].instances;
    Progress& progress = progress_[last_index_];
    if (progress.written == instances.size()) {
        instances.push_back(instance);
        progress.changed = true;
    } else if (instances[progress.written] != instance) {
        instances[progress.written] = instance;
        progress.changed = true;
    }
    ++progress.written;
}

void Batcher::finish() {
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        DrawBatch& batch = batches_[index];
        if (progress_[index].changed || progress_[index].written != batch.instances.size()) {
            batch.instances.resize(progress_[index].written);
            batch.revision = new_revision();
        }
    }
    if (std::erase_if(batches_, [](const DrawBatch& batch) { return batch.instances.empty(); }) >
        0) {
        index_.clear();
        for (const DrawBatch& batch : batches_) {
            index_.emplace(Key{batch.model.get(), batch.part, batch.state}, index_.size());
        }
    }
    progress_.assign(batches_.size(), {});
    last_key_ = {};
}

}  // namespace troupe::visuals
