#include "gpu_batch.hpp"

#include "visuals/bending.hpp"

#include <cstring>
#include <numeric>

namespace troupe::renderer {
namespace {

static_assert(sizeof(DrawInstance) == 4 * sizeof(glm::vec4), "surface.vert.glsl reads four texels");

/// Past this many separate ranges, one upload of everything is quicker than a call for each.
constexpr std::size_t most_patches = 2048;

float squared_distance(glm::vec3 from, glm::vec3 to) {
    return glm::dot(to - from, to - from);
}

std::size_t ranges_in(const std::vector<std::uint32_t>& indices) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < indices.size(); ++at) {
        count += at == 0 || indices[at] != indices[at - 1] + 1 ? 1 : 0;
    }
    return count;
}

template <class Element>
std::size_t fill_or_drop(std::optional<gl::TextureBuffer>& buffer,
                         const std::vector<Element>& elements, GLenum format) {
    if (elements.empty()) {
        buffer.reset();
        return 0;
    }
    return (buffer ? *buffer : buffer.emplace()).fill(elements, format);
}

}  // namespace

std::size_t GpuBatch::update(const DrawBatch& batch, const GpuMesh& mesh, Slicer& slicer) {
    mesh_ = &mesh;
    if (batch.revision != 0 && batch.revision == revision_) {
        return 0;
    }
    const bool follows = batch.previous_revision != 0 && batch.previous_revision == revision_ &&
                         batch.instances.size() <= capacity_ &&
                         ranges_in(batch.changed) <= most_patches;
    revision_ = batch.revision;
    for (VisibleSet& visible : visible_sets_) {
        visible.culled_by.reset();
    }
    extents_.resize(batch.instances.size());
    return follows ? upload_changes(batch) : upload_all(batch, slicer);
}

visuals::Bounds GpuBatch::measure(const DrawBatch& batch, std::size_t first, std::size_t count,
                                  visuals::Bounds bounds) {
    const bool bends = !batch.joints.empty() || !batch.morph_weights.empty();
    // A local copy stays in registers.
    visuals::Extent own = mesh_->extent;

    for (std::size_t index = first; index < first + count; ++index) {
        if (bends) {
            own = visuals::Bending{batch, index}.extent(mesh_->extent, mesh_->target_extents);
        }
        extents_[index] = own.moved(batch.instances[index].world);
    }
    for (const visuals::Extent& extent : std::span{extents_}.subspan(first, count)) {
        bounds.add(extent);
    }
    return bounds;
}

std::size_t GpuBatch::upload_all(const DrawBatch& batch, Slicer& slicer) {
    std::vector<visuals::Bounds> parts(Slicer::slices_in(extents_.size()));
    slicer.run(extents_.size(), [&](std::size_t slice, std::size_t first, std::size_t end) {
        parts[slice] = measure(batch, first, end - first, {});
    });
    bounds_ = {};
    for (const visuals::Bounds& part : parts) {
        bounds_ = {glm::min(bounds_.min, part.min), glm::max(bounds_.max, part.max)};
    }
    capacity_ = batch.instances.size();
    return instances_.fill(batch.instances, GL_RGBA32F) +
           fill_or_drop(joints_, batch.joints, GL_RGBA32F) +
           fill_or_drop(morph_weights_, batch.morph_weights, GL_R32F);
}

std::size_t GpuBatch::upload_changes(const DrawBatch& batch) {
    std::size_t bytes = 0;
    for (std::size_t at = 0; at < batch.changed.size();) {
        const std::size_t first = batch.changed[at];
        std::size_t count = 0;
        for (; at < batch.changed.size() && batch.changed[at] == first + count; ++at) {
            ++count;
        }
        bounds_ = measure(batch, first, count, bounds_);
        const auto patch = [&](gl::TextureBuffer& buffer, const auto& elements) {
            const std::size_t each = elements.size() / batch.instances.size();
            bytes += buffer.patch(elements, first * each, count * each);
        };
        patch(instances_, batch.instances);
        if (joints_) {
            patch(*joints_, batch.joints);
        }
        if (morph_weights_) {
            patch(*morph_weights_, batch.morph_weights);
        }
    }
    return bytes;
}

void GpuBatch::cull(std::size_t pass, const Frustum& frustum, Slicer& slicer) {
    VisibleSet& visible = visible_sets_.at(pass);
    if (visible.culled_by == frustum) {
        return;
    }
    visible.culled_by = frustum;
    visible.may_differ = true;
    if (frustum.holds(visuals::Extent{bounds_})) {
        visible.chosen.resize(extents_.size());
        std::iota(visible.chosen.begin(), visible.chosen.end(), 0);
        return;
    }
    // Each slice fills the start of its own range, and the ranges are then closed up.
    std::vector<std::int32_t>& chosen = visible.chosen;
    std::vector<std::span<std::int32_t>> parts(Slicer::slices_in(extents_.size()));
    chosen.resize(extents_.size());
    slicer.run(extents_.size(), [&](std::size_t slice, std::size_t first, std::size_t end) {
        std::size_t next = first;
        for (std::size_t index = first; index < end; ++index) {
            chosen[next] = static_cast<std::int32_t>(index);
            next += frustum.may_see(extents_[index]) ? 1 : 0;
        }
        parts[slice] = std::span{chosen}.subspan(first, next - first);
    });
    std::size_t count = 0;
    for (const std::span<std::int32_t> part : parts) {
        std::memmove(chosen.data() + count, part.data(), part.size_bytes());
        count += part.size();
    }
    chosen.resize(count);
}

void GpuBatch::sort(glm::vec3 eye) {
    VisibleSet& visible = visible_sets_[main_pass];
    visible.may_differ = true;
    // A NaN distance cannot be sorted.
    std::erase_if(visible.chosen, [&](std::int32_t index) {
        return std::isnan(squared_distance(eye, extents_[index].centre));
    });
    // The index breaks ties, so that instances with one centre do not flicker.
    std::ranges::sort(visible.chosen, {}, [&](std::int32_t index) {
        return std::pair{-squared_distance(eye, extents_[index].centre), index};
    });
}

std::size_t GpuBatch::commit(std::size_t pass) {
    VisibleSet& visible = visible_sets_.at(pass);
    if (!std::exchange(visible.may_differ, false) || visible.chosen == visible.committed) {
        return 0;
    }
    visible.committed = visible.chosen;
    return gl::fill(GL_ARRAY_BUFFER, visible.buffer ? *visible.buffer : visible.buffer.emplace(),
                    visible.committed, GL_DYNAMIC_DRAW);
}

float GpuBatch::squared_distance_to(std::size_t place, glm::vec3 eye) const {
    return squared_distance(eye, extents_[visible_sets_[main_pass].chosen[place]].centre);
}

void GpuBatch::draw(std::size_t pass, std::size_t first, std::size_t count, int eyes) const {
    const std::optional<gl::Buffer>& visible = visible_sets_.at(pass).buffer;
    if (!visible) {
        return;
    }
    bind_texture(instances_unit, GL_TEXTURE_BUFFER, instances_.texture());
    if (joints_) {
        bind_texture(joints_unit, GL_TEXTURE_BUFFER, joints_->texture());
    }
    if (morph_weights_ && !mesh_->target_extents.empty()) {
        bind_texture(morph_weights_unit, GL_TEXTURE_BUFFER, morph_weights_->texture());
        bind_texture(morph_targets_unit, GL_TEXTURE_BUFFER, mesh_->morph_targets.texture());
    }
    glBindVertexArray(mesh_->layout.id());
    glBindBuffer(GL_ARRAY_BUFFER, visible->id());
    glVertexAttribIPointer(instance_attribute, 1, GL_INT, 0,
                           gl::offset(first * sizeof(std::int32_t)));
    glVertexAttribDivisor(instance_attribute, eyes);
    glDrawElementsInstanced(GL_TRIANGLES, mesh_->index_count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(count) * eyes);
}

}  // namespace troupe::renderer
