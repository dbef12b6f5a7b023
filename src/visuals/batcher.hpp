#pragma once

#include <troupe/visuals/draw_list.hpp>

#include <unordered_map>

namespace troupe::visuals {

/// Sorts a frame's instances into batches. It writes over the last frame's, so it allocates only
/// when the world grows, and gives a new revision only to a batch that differs.
class Batcher {
public:
    explicit Batcher(std::vector<DrawBatch>& batches) : batches_{batches} {}

    void add(const std::shared_ptr<const ModelData>& model, std::uint32_t part, DrawState state,
             const DrawInstance& instance);

    /// Ends the frame: drops whatever was not added again.
    void finish();

private:
    struct Key {
        const ModelData* model = nullptr;
        std::uint32_t part = 0;
        DrawState state{};

        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };
    struct Progress {
        std::size_t written = 0;
        bool changed = false;
    };

    std::vector<DrawBatch>& batches_;
    std::vector<Progress> progress_;
    std::unordered_map<Key, std::size_t, Hash> index_;
    Key last_key_;
    std::size_t last_index_ = 0;
};

}  // namespace troupe::visuals
