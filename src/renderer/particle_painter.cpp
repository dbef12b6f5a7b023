#include "particle_painter.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::renderer {
namespace {

/// Sorting more particles of one kind would cost more than all the rest of their frame.
constexpr std::size_t most_sorted_particles = 4096;

/// The units of meshes' deformations are free here.
constexpr GLint emitters_unit = joints_unit;
constexpr GLint order_unit = morph_weights_unit;

float squared_distance_to(glm::vec3 eye, const ParticleState& particle) {
    return glm::dot(particle.position - eye, particle.position - eye);
}

/// The sum over a few evenly spaced particles.
float distance_of_kind(const DrawParticles& kind, double seconds, glm::vec3 eye) {
    constexpr std::uint64_t samples = 16;
    float sum = 0;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        const std::uint64_t number = kind.first + (sample * (kind.end - kind.first) / samples);
        sum += squared_distance_to(eye, state_of(kind, number, seconds));
    }
    return sum;
}

/// The indices of the distances, from the greatest distance to the least.
std::vector<std::uint32_t> farthest_first(std::size_t count, const auto& distance_of) {
    // The bits of positive floats are in the same order as the numbers.
    std::vector<std::uint64_t> keys(count);
    for (std::size_t index = 0; index < count; ++index) {
        keys[index] =
            std::uint64_t{~std::bit_cast<std::uint32_t>(distance_of(index))} << 32U | index;
    }
    std::ranges::sort(keys);
    return {keys.begin(), keys.end()};
}

}  // namespace

ParticlePainter::ParticlePainter(TextureCache& textures)
    : textures_{textures},
      program_{
          link_program({shaders::particle_vert,
                        std::string{shaders::lighting} + shaders::peel + shaders::particle_frag,
                        fmt::format("#define MOST_KEYS {}\n", ParticleLook::most_keys)})} {
    glProgramUniform1i(program_.id(), uniform("emitters"), emitters_unit);
    glProgramUniform1i(program_.id(), uniform("order"), order_unit);
}

GLint ParticlePainter::uniform(const char* name) const {
    return locate(program_, name);
}

void ParticlePainter::draw(const DrawList& list, const Eyes& eyes, ScreenImage& depths,
                           DrawCost& cost) {
    const std::vector<DrawParticles>& kinds = list.particles;
    const bool has_depths =
        std::ranges::any_of(kinds, [](const auto& kind) { return kind.look.softness > 0; }) &&
        depths.copy_depths(eyes.framebuffer());
    bind_texture(maps_unit + 1, GL_TEXTURE_2D, has_depths ? depths.texture() : 0);
    glUseProgram(program_.id());
    glBindVertexArray(no_attributes_.id());
    glDisable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUniformMatrix4fv(uniform("from_clip"), 2, GL_FALSE, glm::value_ptr(eyes.from_clip()[0]));
    glUniform3fv(uniform("view_up"), 1, glm::value_ptr(eyes.pose()[1]));
    const double whole = std::floor(list.seconds);
    glUniform2f(uniform("now"), static_cast<float>(whole),
                static_cast<float>(list.seconds - whole));

    for (const std::uint32_t index : farthest_first(kinds.size(), [&](std::size_t each) {
             return distance_of_kind(kinds[each], list.seconds, eyes.centre());
         })) {
        const DrawParticles& kind = kinds[index];
        set_look(kind.look, has_depths, cost);
        set_ring(kind, cost);
        set_emitters(kind, cost);
        set_order(kind, list.seconds, eyes.centre(), cost);
        glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>((kind.end - kind.first) * 6),
                              eyes.count());
        cost.draw_calls += 1;
        cost.instances += kind.end - kind.first;
    }
}

void ParticlePainter::forget_unloaded() {
    std::erase_if(rings_, [](const auto& entry) { return entry.first.expired(); });
}

void ParticlePainter::set_ring(const DrawParticles& kind, DrawCost& cost) {
    const std::vector<DrawParticle>& ring = *kind.ring;
    const auto [entry, is_new] = rings_.try_emplace(kind.ring);
    GpuRing& gpu = entry->second;
    if (is_new) {
        cost.uploaded_bytes += gpu.buffer.fill(ring, GL_RGBA32F);
        gpu.end = kind.end;
    }
    for (gpu.end = std::max(gpu.end, kind.first); gpu.end < kind.end;) {
        const std::size_t slot = gpu.end % ring.size();
        const std::size_t count = std::min<std::size_t>(kind.end - gpu.end, ring.size() - slot);
        cost.uploaded_bytes += gpu.buffer.patch(ring, slot, count);
        gpu.end += count;
    }
    bind_texture(instances_unit, GL_TEXTURE_BUFFER, gpu.buffer.texture());
}

void ParticlePainter::set_emitters(const DrawParticles& kind, DrawCost& cost) {
    std::vector<glm::mat4> rows;
    rows.reserve(kind.emitters.size());
    for (const DrawEmitter& emitter : kind.emitters) {
        rows.emplace_back(emitter.pose)[3].w = emitter.visible ? 1 : 0;
    }
    cost.uploaded_bytes += emitters_.fill(rows, GL_RGBA32F);
    bind_texture(emitters_unit, GL_TEXTURE_BUFFER, emitters_.texture());
}

void ParticlePainter::set_order(const DrawParticles& kind, double seconds, glm::vec3 eye,
                                DrawCost& cost) {
    const bool sorts = !kind.look.additive && kind.end - kind.first <= most_sorted_particles;
    glUniform3i(uniform("ring"), static_cast<GLint>(kind.first % kind.ring->size()),
                static_cast<GLint>(kind.ring->size()), sorts ? 1 : 0);
    if (sorts) {
        const auto distance_of = [&](std::size_t index) {
            return squared_distance_to(eye, state_of(kind, kind.first + index, seconds));
        };
        cost.uploaded_bytes +=
            order_.fill(farthest_first(kind.end - kind.first, distance_of), GL_R32UI);
    }
    bind_texture(order_unit, GL_TEXTURE_BUFFER, order_.texture());
}

void ParticlePainter::set_look(const ParticleLook& look, bool has_depths, DrawCost& cost) {
    const auto count_of = [](const auto& list) {
        return static_cast<GLint>(std::min(list.size(), ParticleLook::most_keys));
    };
    std::array<glm::vec4, ParticleLook::most_keys> keys{};
    for (std::size_t key = 0; key < keys.size(); ++key) {
        keys.at(key) = {key < look.colors.size() ? look.colors[key] : glm::vec3{0},
                        key < look.opacities.size() ? look.opacities[key] : 0};
    }
    glUniform4fv(uniform("keys"), keys.size(), glm::value_ptr(keys[0]));
    glUniform1fv(uniform("sizes"), count_of(look.sizes), look.sizes.data());
    glUniform3i(uniform("key_counts"), count_of(look.colors), count_of(look.opacities),
                count_of(look.sizes));
    glUniform3f(uniform("shape"), look.variation, look.stretch, glm::radians(look.spin_degrees));
    glUniform1i(uniform("additive"), look.additive ? 1 : 0);
    glUniform1f(uniform("softness"), has_depths ? look.softness : 0);
    const glm::ivec2 frames = look.texture ? glm::max(look.frames, 1) : glm::ivec2{0};
    glUniform2i(uniform("frames"), frames.x, frames.y);
    if (look.texture) {
        cost.uploaded_bytes +=
            textures_.bind(maps_unit, look.texture,
                           {.wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp}, true);
    } else {
        bind_texture(maps_unit, GL_TEXTURE_2D, 0);
    }
}

}  // namespace troupe::renderer
