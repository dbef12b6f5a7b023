#include "particle_painter.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace troupe::renderer {
namespace {

/// Sorting more particles of one kind would cost more than all the rest of their frame.
constexpr std::size_t most_sorted_particles = 4096;

float squared_distance_to(glm::vec3 eye, const DrawParticle& particle) {
    return glm::dot(particle.position - eye, particle.position - eye);
}

/// The mean over a few evenly spaced particles.
float distance_of_kind(const DrawParticles& kind, glm::vec3 eye) {
    constexpr std::size_t samples = 32;
    float sum = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        sum +=
            squared_distance_to(eye, (*kind.particles)[sample * kind.particles->size() / samples]);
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
      program_{link_program({shaders::particle_vert,
                             std::string{shaders::lighting} + shaders::particle_frag,
                             fmt::format("#define MOST_KEYS {}\n", ParticleLook::most_keys)})} {}

GLint ParticlePainter::uniform(const char* name) const {
    return glGetUniformLocation(program_.id(), name);
}

void ParticlePainter::draw(const std::vector<DrawParticles>& kinds, const Eyes& eyes,
                           DrawCost& cost) {
    const bool has_depths =
        std::ranges::any_of(kinds, [](const auto& kind) { return kind.look.softness > 0; }) &&
        depths_.take(eyes.framebuffer());
    bind_texture(maps_unit + 1, GL_TEXTURE_2D, has_depths ? depths_.texture() : 0);
    glUseProgram(program_.id());
    glBindVertexArray(no_attributes_.id());
    glDisable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const std::array from_clip{glm::inverse(eyes.to_clip(0)),
                               glm::inverse(eyes.to_clip(eyes.count() - 1))};
    glUniformMatrix4fv(uniform("from_clip"), 2, GL_FALSE, glm::value_ptr(from_clip[0]));
    glUniform3fv(uniform("view_up"), 1, glm::value_ptr(eyes.pose()[1]));

    for (const std::uint32_t index : farthest_first(kinds.size(), [&](std::size_t each) {
             return distance_of_kind(kinds[each], eyes.centre());
         })) {
        const std::vector<DrawParticle>& particles = in_drawing_order(kinds[index], eyes.centre());
        set_look(kinds[index].look, has_depths, cost);
        cost.uploaded_bytes += buffer_.fill(particles, GL_RGBA32F);
        bind_texture(instances_unit, GL_TEXTURE_BUFFER, buffer_.texture());
        glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(particles.size() * 6),
                              eyes.count());
        cost.draw_calls += 1;
        cost.instances += particles.size();
    }
}

const std::vector<DrawParticle>& ParticlePainter::in_drawing_order(const DrawParticles& kind,
                                                                   glm::vec3 eye) {
    const std::vector<DrawParticle>& particles = *kind.particles;
    if (kind.look.additive || particles.size() > most_sorted_particles) {
        return particles;
    }
    sorted_.clear();
    for (const std::uint32_t index : farthest_first(particles.size(), [&](std::size_t each) {
             return squared_distance_to(eye, particles[each]);
         })) {
        sorted_.push_back(particles[index]);
    }
    return sorted_;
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
