#include "birth.hpp"

#include <troupe/core/random.hpp>
#include <troupe/ext/drawable.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace troupe::particles {
namespace {

/// Evenly spread over the directions whose cosine with Y is at least `least_cosine`.
glm::vec3 direction_about_y(Random& random, float least_cosine) {
    const float height = std::lerp(1.0F, least_cosine, random.uniform());
    const float turn = random.uniform(0, 2 * std::numbers::pi_v<float>);
    const float width = std::sqrt(std::fmax(1 - (height * height), 0.0F));
    return {width * std::cos(turn), height, width * std::sin(turn)};
}

/// Evenly spread within the shape of that kind which is 1 across.
glm::vec3 point_within(EmitterShape shape, Random& random) {
    while (shape != EmitterShape::point) {
        const glm::vec3 point{random.uniform(-0.5F, 0.5F),
                              shape == EmitterShape::disc ? 0 : random.uniform(-0.5F, 0.5F),
                              random.uniform(-0.5F, 0.5F)};
        if (shape == EmitterShape::box || glm::dot(point, point) <= 0.25F) {
            return point;
        }
    }
    return glm::vec3{0};
}

}  // namespace

void make_particles(const Birth& birth, std::size_t emitter, std::vector<DrawParticle>& ring,
                    std::size_t slot) {
    const ParticleMotion& motion = birth.motion;
    const bool is_local = motion.space == ParticleSpace::local;
    const glm::mat3 turn{ext::rigid(birth.pose)};
    const glm::mat3 from_shape =
        is_local ? glm::transpose(turn) * glm::mat3{birth.pose} : glm::mat3{birth.pose};
    const glm::vec3 along =
        glm::length(motion.direction) > 0 ? glm::normalize(motion.direction) : glm::vec3{0, 1, 0};
    const glm::mat3 from_cone =
        (is_local ? glm::mat3{1} : turn) * glm::mat3{ext::rod_between({}, along, 1)};
    const float least_cosine = std::cos(glm::radians(motion.spread_degrees / 2));
    const double whole = std::floor(birth.time);

    Random random{birth.seed};
    for (std::uint32_t index = 0; index < birth.count; ++index, ++slot) {
        const float earliness =
            1 - ((static_cast<float>(index) + random.uniform()) / static_cast<float>(birth.count));
        slot = slot == ring.size() ? 0 : slot;
        DrawParticle& particle = ring[slot];
        particle = {.gravity = motion.gravity,
                    .drag = motion.drag,
                    .born = {whole, birth.time - whole - (earliness * birth.span)},
                    .emitter = static_cast<float>(emitter),
                    .local = is_local ? 1.0F : 0.0F};
        particle.position = from_shape * (point_within(motion.shape, random) * motion.shape_size);
        particle.position +=
            is_local ? glm::vec3{0} : glm::vec3{birth.pose[3]} - (birth.travel * earliness);
        particle.random = random.uniform(-1, 1);
        particle.velocity = from_cone * direction_about_y(random, least_cosine);
        particle.velocity *= motion.speed * (1 + (motion.variation * random.uniform(-1, 1)));
        particle.ageing = 1 / (motion.seconds * (1 - (motion.variation * random.uniform())));
    }
}

}  // namespace troupe::particles
