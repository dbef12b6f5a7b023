#include "gpu_batch.hpp"

#include "made.hpp"
#include "visuals/bending.hpp"

#include <troupe/core/compiler.hpp>

#include <bit>
#include <cstring>

namespace troupe::renderer {
namespace {

static_assert(sizeof(DrawInstance) == 4 * sizeof(glm::vec4), "surface.vert.glsl reads four texels");

/// Past this many separate ranges, one upload of everything is quicker than a call for each.
constexpr std::size_t most_patches = 2048;

/// A smaller batch is culled on the CPU, since each batch that the GPU culls has a fixed cost.
constexpr std::size_t least_culled_on_gpu = 1024;
constexpr float no_limit = 1e18F;

bool moves_vertices(const DrawBatch& batch) {
    return batch.material && batch.material->vertex_shader;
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
    return made(buffer).fill(elements, format);
}

/// Adds to `bounds` a box that holds the mesh at any of the instances' positions, with the longest
/// of their axes. That is looser than a box for each, and several times as quick to find.
visuals::Bounds around_all(std::span<const DrawInstance> instances, const visuals::Extent& box,
                           visuals::Bounds bounds) {
    using ext::Float4;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    // The least and the greatest of each of a matrix's twelve numbers.
    std::array<Float4, 3> low{};
    low.fill(Float4{} + infinity);
    std::array<Float4, 3> high{-low[0], -low[0], -low[0]};
    for (const DrawInstance& instance : instances) {
        TROUPE_UNROLL(3)
        for (std::size_t part = 0; part < 3; ++part) {
            Float4 numbers;
            std::memcpy(&numbers,
                        reinterpret_cast<const std::byte*>(&instance) + (part * sizeof numbers),
                        sizeof numbers);
            low[part] = numbers < low[part] ? numbers : low[part];
            high[part] = numbers > high[part] ? numbers : high[part];
        }
    }
    const auto least = std::bit_cast<glm::mat4x3>(low);
    const auto most = std::bit_cast<glm::mat4x3>(high);
    glm::vec3 reach{0};
    for (int axis = 0; axis < 3; ++axis) {
        reach +=
            glm::max(-least[axis], most[axis]) * (std::abs(box.centre[axis]) + box.half_size[axis]);
    }
    return {glm::min(bounds.min, least[3] - reach), glm::max(bounds.max, most[3] + reach)};
}

}  // namespace

void GpuBatch::update(const DrawBatch& source, ModelCache& models, bool gpu_can_cull,
                      Slicer& slicer, std::size_t& uploaded_bytes) {
    const std::size_t count = source.instances.size();
    const bool is_plain =
        !is_sorted(source) && source.joints.empty() && source.morph_weights.empty();
    const bool on_gpu = gpu_can_cull && is_plain && count >= least_culled_on_gpu;
    const GpuMesh* mesh = &models.mesh(source, uploaded_bytes);
    const float margin = moves_vertices(source)
                             ? std::min(source.material->vertex_reach.value_or(no_limit), no_limit)
                             : 0;
    const bool is_as_before = mesh == mesh_ && on_gpu == culled_on_gpu_ && margin == margin_;
    source_ = &source;
    if (is_as_before && source.revision != 0 && source.revision == revision_) {
        return;
    }
    const bool follows = is_as_before && source.previous_revision != 0 &&
                         source.previous_revision == revision_ && count <= capacity_ &&
                         ranges_in(source.changed) <= most_patches;
    mesh_ = mesh;
    culled_on_gpu_ = on_gpu;
    margin_ = margin;
    revision_ = source.revision;
    ++updates_;
    const bool measures = std::exchange(was_measured_, false);
    extents_.resize(on_gpu ? 0 : count);
    uploaded_bytes += follows ? upload_changes() : upload_all(measures, slicer);
}

std::span<const GpuMesh::Level> GpuBatch::levels() const {
    // A shader may shape the flat parts that a simpler level leaves out.
    return std::span{mesh_->levels}.first(moves_vertices(*source_) ? 1 : mesh_->levels.size());
}

const visuals::Bounds& GpuBatch::bounds() {
    was_measured_ = true;
    return bounds_ ? *bounds_ : bounds_.emplace(measure(0, source_->instances.size(), {}));
}

visuals::Bounds GpuBatch::measure(std::size_t first, std::size_t count, visuals::Bounds bounds) {
    const DrawBatch& batch = *source_;
    if (culled_on_gpu_) {
        return around_all(std::span{batch.instances}.subspan(first, count), mesh_->extent, bounds);
    }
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

std::size_t GpuBatch::upload_all(bool measures, Slicer& slicer) {
    capacity_ = source_->instances.size();
    bounds_.reset();
    const std::size_t bytes = fill_or_drop(joints_, source_->joints, GL_RGBA32F) +
                              fill_or_drop(morph_weights_, source_->morph_weights, GL_R32F);
    if (culled_on_gpu_) {
        const std::span<const std::byte> all = std::as_bytes(std::span{source_->instances});
        instances_.reserve(all.size(), GL_RGBA32F);
        made(staging_).upload(all, instances_.buffer(), [&](std::size_t first, std::size_t size) {
            if (measures) {
                bounds_ = measure(first / sizeof(DrawInstance), size / sizeof(DrawInstance),
                                  bounds_.value_or(visuals::Bounds{}));
            }
        });
        return bytes + all.size();
    }
    std::vector<visuals::Bounds> parts(Slicer::slices_in(extents_.size()));
    slicer.run(extents_.size(), [&](std::size_t slice, std::size_t first, std::size_t end) {
        parts[slice] = measure(first, end - first, {});
    });
    visuals::Bounds& all = bounds_.emplace();
    for (const visuals::Bounds& part : parts) {
        all = {glm::min(all.min, part.min), glm::max(all.max, part.max)};
    }
    return bytes + instances_.fill(source_->instances, GL_RGBA32F);
}

std::size_t GpuBatch::upload_changes() {
    const DrawBatch& batch = *source_;
    std::size_t bytes = 0;
    for (std::size_t at = 0; at < batch.changed.size();) {
        const std::size_t first = batch.changed[at];
        std::size_t count = 0;
        for (; at < batch.changed.size() && batch.changed[at] == first + count; ++at) {
            ++count;
        }
        if (bounds_) {
            bounds_ = measure(first, count, *bounds_);
        }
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

void GpuBatch::bind() const {
    bind_texture(instances_unit, GL_TEXTURE_BUFFER, instances_.texture());
    if (joints_) {
        bind_texture(joints_unit, GL_TEXTURE_BUFFER, joints_->texture());
        bind_texture(more_influences_unit, GL_TEXTURE_BUFFER, mesh_->more_influences.texture());
    }
    if (morph_weights_ && !mesh_->target_extents.empty()) {
        bind_texture(morph_weights_unit, GL_TEXTURE_BUFFER, morph_weights_->texture());
        bind_texture(morph_targets_unit, GL_TEXTURE_BUFFER, mesh_->morph_targets.texture());
    }
}

}  // namespace troupe::renderer
