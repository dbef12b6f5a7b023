#include "gpu_culler.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <fmt/core.h>

namespace troupe::renderer {
namespace {

constexpr std::size_t group_size = 256;
constexpr std::size_t command_bytes = 5 * sizeof(GLuint);

/// Mirrors `Job` in cull.comp.glsl. No driver needs a block to be aligned more strictly.
struct alignas(256) JobBlock {
    std::array<Frustum::Planes, 2> planes{};
    std::array<GpuMesh::Level, max_levels> levels{};
    glm::vec3 centre{0};
    float margin = 0;
    glm::vec3 half_size{0};
    std::int32_t instance_count = 0;
    glm::vec3 eye{0};
    std::int32_t eye_count = 1;
    glm::vec2 error_ramp{0};
    std::int32_t level_count = 1;
};

JobBlock block_for(const GpuBatch& batch, const Sight& sight) {
    JobBlock block{.planes = sight.frustum.planes(),
                   .centre = batch.mesh().extent.centre,
                   .margin = batch.margin(),
                   .half_size = batch.mesh().extent.half_size,
                   .instance_count = static_cast<std::int32_t>(batch.source().instances.size()),
                   .eye = sight.eye,
                   .eye_count = sight.frustum.eye_count(),
                   .error_ramp = sight.error_ramp,
                   .level_count = static_cast<std::int32_t>(batch.levels().size())};
    std::ranges::copy(batch.levels(), block.levels.begin());
    return block;
}

std::size_t groups_for(std::size_t instances) {
    return (instances + group_size - 1) / group_size;
}

}  // namespace

bool GpuCuller::is_available() {
    std::pair<GLint, GLint> version{};
    glGetIntegerv(GL_MAJOR_VERSION, &version.first);
    glGetIntegerv(GL_MINOR_VERSION, &version.second);
    // The functions were loaded for the first context of the process, which may have been older.
    return version >= std::pair{4, 3} && GLAD_GL_VERSION_4_3 != 0;
}

GpuCuller::GpuCuller()
    : program_{link_compute_program(fmt::format("#define GROUP_SIZE {}\n", group_size) +
                                    shaders::cull_comp)},
      places_{locate(program_, "places")} {}

void GpuCuller::cull(std::span<const Job> jobs, const Sight& sight) {
    std::vector<JobBlock> blocks;
    for (const auto& [batch, selection] : jobs) {
        blocks.push_back(block_for(*batch, sight));
        selection->size_ = batch->source().instances.size();
        selection->uploaded_.clear();
        selection->counts_.reserve(groups_for(selection->size_) * max_levels * sizeof(GLuint),
                                   GL_R32UI);
        selection->list_.reserve(selection->size_ * sizeof(GLint), GL_R32I);
        selection->commands_.reserve(max_levels * command_bytes, GL_R32UI);
    }
    gl::fill(GL_UNIFORM_BUFFER, blocks_, blocks, GL_STREAM_DRAW);
    glUseProgram(program_.id());
    for (const bool places : {false, true}) {
        glUniform1i(places_, places ? 1 : 0);
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            const Selection& selection = *jobs[index].selection;
            jobs[index].batch->bind();
            glBindBufferRange(GL_UNIFORM_BUFFER, cull_block, blocks_.id(),
                              static_cast<GLintptr>(index * sizeof(JobBlock)), sizeof(JobBlock));
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, selection.counts_.buffer());
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, selection.list_.buffer());
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, selection.commands_.buffer());
            glDispatchCompute(static_cast<GLuint>(groups_for(selection.size_)), 1, 1);
        }
        glMemoryBarrier(places ? GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                                     GL_SHADER_STORAGE_BARRIER_BIT
                               : GL_SHADER_STORAGE_BARRIER_BIT);
    }
}

}  // namespace troupe::renderer
