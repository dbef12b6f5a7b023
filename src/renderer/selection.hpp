#pragma once

#include "gpu_batch.hpp"
#include "sight.hpp"

namespace troupe::renderer {

/// The instances of one batch that a pass draws, as a list of their indices on the GPU. They are
/// grouped by level of detail, or else sorted farthest first.
class Selection {
public:
    /// Returns false if the selection already stands for this batch and this sight. Otherwise one
    /// of `cull` and `GpuCuller::cull` must follow.
    [[nodiscard]] bool renew(const GpuBatch& batch, const Sight& sight);
    /// Returns the bytes uploaded.
    std::size_t cull(GpuBatch& batch, const Sight& sight, Slicer& slicer);
    /// Selects those of these instances that may be seen. Returns the bytes uploaded.
    std::size_t choose(GpuBatch& batch, const Sight& sight,
                       std::span<const std::int32_t> instances);

    /// If the GPU culls the batch, this counts all its instances.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// What a sorted batch's instance at this place in the list was sorted by.
    [[nodiscard]] float squared_distance(std::size_t place) const {
        return distances_[place].first;
    }

    /// Draws with the current program, and returns the number of calls. Only a sorted batch can be
    /// drawn in parts.
    std::size_t draw(const GpuBatch& batch, std::size_t first, std::size_t count) const;

private:
    friend class GpuCuller;

    void keep_visible(GpuBatch& batch, const Sight& sight, Slicer& slicer);
    std::size_t upload(const GpuBatch& batch, const Sight& sight);
    void group_by_level(const GpuBatch& batch, const Sight& sight);
    void sort(const GpuBatch& batch, glm::vec3 eye);

    std::optional<Sight> sight_;
    int eye_count_ = 1;
    bool is_on_gpu_ = false;
    std::uint64_t updates_ = 0;
    std::size_t size_ = 0;
    std::vector<std::int32_t> chosen_;
    std::vector<std::int32_t> uploaded_;
    std::vector<std::pair<float, std::int32_t>> distances_;
    /// Where each level's instances end in the list.
    std::array<std::size_t, max_levels> level_ends_{};
    gl::TextureBuffer list_;
    /// The GPU's count for each group of instances, and its draw commands.
    gl::TextureBuffer counts_;
    gl::TextureBuffer commands_;
};

}  // namespace troupe::renderer
