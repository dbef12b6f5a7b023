#include "selection.hpp"

#include <cstring>
#include <numeric>

namespace troupe::renderer {
namespace {

float largest_scale(const glm::mat4x3& world) {
    return std::sqrt(std::max({glm::dot(world[0], world[0]), glm::dot(world[1], world[1]),
                               glm::dot(world[2], world[2])}));
}

/// A skinned instance has its scale in its joints.
float scale_of(const DrawBatch& batch, std::size_t index) {
    const std::size_t joints = batch.joints.size() / batch.instances.size();
    float scale = joints == 0 ? 1 : 0;
    for (const glm::mat4x3& joint : std::span{batch.joints}.subspan(index * joints, joints)) {
        scale = std::max(scale, largest_scale(joint));
    }
    return scale * largest_scale(batch.instances[index].world);
}

}  // namespace

bool Selection::renew(const GpuBatch& batch, const Sight& sight) {
    const bool stands = sight_ == sight && updates_ == batch.updates();
    sight_ = sight;
    eye_count_ = sight.frustum.eye_count();
    updates_ = batch.updates();
    is_on_gpu_ = batch.is_culled_on_gpu();
    return !stands;
}

std::size_t Selection::cull(GpuBatch& batch, const Sight& sight, Slicer& slicer) {
    keep_visible(batch, sight, slicer);
    if (is_sorted(batch.source())) {
        sort(batch, sight.eye);
    }
    return upload(batch, sight);
}

std::size_t Selection::choose(GpuBatch& batch, const Sight& sight,
                              std::span<const std::int32_t> instances) {
    eye_count_ = sight.frustum.eye_count();
    chosen_.clear();
    std::ranges::copy_if(instances, std::back_inserter(chosen_), [&](std::int32_t index) {
        return sight.frustum.may_see(batch.extents()[index].grown(batch.margin()));
    });
    return upload(batch, sight);
}

std::size_t Selection::upload(const GpuBatch& batch, const Sight& sight) {
    size_ = chosen_.size();
    group_by_level(batch, sight);
    if (chosen_.empty() || chosen_ == uploaded_) {
        return 0;
    }
    uploaded_ = chosen_;
    return list_.fill(uploaded_, GL_R32I);
}

void Selection::keep_visible(GpuBatch& batch, const Sight& sight, Slicer& slicer) {
    const std::span<const visuals::Extent> extents = batch.extents();
    chosen_.resize(extents.size());
    if (sight.frustum.holds(visuals::Extent{batch.bounds()})) {
        std::iota(chosen_.begin(), chosen_.end(), 0);
        return;
    }
    // Each slice fills the start of its own range, and the ranges are then closed up.
    std::vector<std::span<std::int32_t>> parts(Slicer::slices_in(extents.size()));
    const float margin = batch.margin();
    slicer.run(extents.size(), [&](std::size_t slice, std::size_t first, std::size_t end) {
        std::size_t next = first;
        for (std::size_t index = first; index < end; ++index) {
            chosen_[next] = static_cast<std::int32_t>(index);
            next += sight.frustum.may_see(extents[index].grown(margin)) ? 1 : 0;
        }
        parts[slice] = std::span{chosen_}.subspan(first, next - first);
    });
    std::size_t count = 0;
    for (const std::span<std::int32_t> part : parts) {
        std::memmove(chosen_.data() + count, part.data(), part.size_bytes());
        count += part.size();
    }
    chosen_.resize(count);
}

void Selection::group_by_level(const GpuBatch& batch, const Sight& sight) {
    level_ends_.fill(chosen_.size());
    if (batch.levels().size() == 1) {
        return;
    }
    std::array<std::vector<std::int32_t>, max_levels> groups;
    for (const std::int32_t index : chosen_) {
        groups
            .at(sight.level_for(batch.levels(), batch.extents()[index],
                                scale_of(batch.source(), index)))
            .push_back(index);
    }
    if (is_sorted(batch.source())) {
        // The order must stay, so all take the finest level that one of them needs.
        for (std::size_t level = 0; level < max_levels && groups.at(level).empty(); ++level) {
            level_ends_.at(level) = 0;
        }
        return;
    }
    chosen_.clear();
    for (std::size_t level = 0; level < max_levels; ++level) {
        chosen_.insert(chosen_.end(), groups.at(level).begin(), groups.at(level).end());
        level_ends_.at(level) = chosen_.size();
    }
}

void Selection::sort(const GpuBatch& batch, glm::vec3 eye) {
    distances_.clear();
    for (const std::int32_t index : chosen_) {
        const glm::vec3 gap = batch.extents()[index].centre - eye;
        if (const float distance = glm::dot(gap, gap); !std::isnan(distance)) {
            distances_.emplace_back(distance, index);
        }
    }
    // The index breaks ties, so that instances with one centre do not flicker.
    std::ranges::sort(distances_, {},
                      [](const auto& each) { return std::pair{-each.first, each.second}; });
    chosen_.resize(distances_.size());
    std::ranges::transform(distances_, chosen_.begin(),
                           [](const auto& each) { return each.second; });
}

std::size_t Selection::draw(const GpuBatch& batch, std::size_t first, std::size_t count) const {
    const GpuMesh& mesh = batch.mesh();
    const auto start_at = [&](std::size_t place) {
        glBindBuffer(GL_ARRAY_BUFFER, list_.buffer());
        glVertexAttribIPointer(instance_attribute, 1, GL_INT, 0,
                               gl::offset(place * sizeof(std::int32_t)));
        glVertexAttribDivisor(instance_attribute, eye_count_);
    };
    batch.bind();
    glBindVertexArray(mesh.layout.id());
    if (is_on_gpu_) {
        start_at(0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.buffer());
        glMultiDrawElementsIndirect(mesh.mode, GL_UNSIGNED_INT, nullptr,
                                    static_cast<GLsizei>(batch.levels().size()), 0);
        return 1;
    }
    std::size_t calls = 0;
    const std::size_t last = first + count;
    for (std::size_t level = 0; first < last; ++level) {
        if (const std::size_t end = std::min(level_ends_.at(level), last); end > first) {
            const GpuMesh::Level& range = mesh.levels[level];
            start_at(first);
            glDrawElementsInstanced(mesh.mode, static_cast<GLsizei>(range.index_count),
                                    GL_UNSIGNED_INT,
                                    gl::offset(range.first_index * sizeof(std::uint32_t)),
                                    static_cast<GLsizei>(end - first) * eye_count_);
            first = end;
            ++calls;
        }
    }
    return calls;
}

}  // namespace troupe::renderer
