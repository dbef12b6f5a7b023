#include "gpu_batch.hpp"

#include "buffer.hpp"
#include "surface_program.hpp"

namespace troupe::renderer {
namespace {

static_assert(sizeof(DrawInstance) == 4 * sizeof(glm::vec4), "surface.vert.glsl reads four texels");

float squared_distance(glm::vec3 from, glm::vec3 to) {
    return glm::dot(to - from, to - from);
}

}  // namespace

std::size_t GpuBatch::update(const DrawBatch& batch, const GpuMesh& mesh) {
    mesh_ = &mesh;
    if (batch.revision != 0 && batch.revision == revision_) {
        return 0;
    }
    revision_ = batch.revision;
    culled_by_.reset();
    extents_.resize(batch.instances.size());
    std::ranges::transform(
        batch.instances, extents_.begin(),
        [&mesh](const DrawInstance& instance) { return mesh.extent.moved(instance.world); });

    const std::size_t bytes =
        gl::fill(GL_TEXTURE_BUFFER, instance_buffer_, batch.instances, GL_DYNAMIC_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, instance_texture_.id());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, instance_buffer_.id());
    return bytes;
}

void GpuBatch::cull(const Frustum& frustum) {
    if (culled_by_ == frustum) {
        return;
    }
    culled_by_ = frustum;
    may_differ_ = true;
    chosen_.clear();
    for (std::size_t index = 0; index < extents_.size(); ++index) {
        if (frustum.may_see(extents_[index])) {
            chosen_.push_back(static_cast<std::int32_t>(index));
        }
    }
}

void GpuBatch::sort(glm::vec3 eye) {
    may_differ_ = true;
    // The index breaks ties, so that instances with one centre do not flicker.
    std::ranges::sort(chosen_, {}, [&](std::int32_t index) {
        return std::pair{-squared_distance(eye, extents_[index].centre), index};
    });
}

std::size_t GpuBatch::commit() {
    if (!std::exchange(may_differ_, false) || chosen_ == committed_) {
        return 0;
    }
    committed_ = chosen_;
    return gl::fill(GL_ARRAY_BUFFER, choice_buffer_, committed_, GL_DYNAMIC_DRAW);
}

float GpuBatch::remoteness(std::size_t place, glm::vec3 eye) const {
    return squared_distance(eye, extents_[chosen_[place]].centre);
}

void GpuBatch::draw(std::size_t first, std::size_t count, int eyes) const {
    glActiveTexture(GL_TEXTURE0 + instances_unit);
    glBindTexture(GL_TEXTURE_BUFFER, instance_texture_.id());
    glActiveTexture(GL_TEXTURE0 + base_texture_unit);
    glBindTexture(GL_TEXTURE_2D, mesh_->texture);
    glBindVertexArray(mesh_->layout.id());
    glBindBuffer(GL_ARRAY_BUFFER, choice_buffer_.id());
    glVertexAttribIPointer(instance_attribute, 1, GL_INT, 0,
                           gl::offset(first * sizeof(std::int32_t)));
    glVertexAttribDivisor(instance_attribute, eyes);
    glDrawElementsInstanced(GL_TRIANGLES, mesh_->index_count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(count) * eyes);
}

}  // namespace troupe::renderer
