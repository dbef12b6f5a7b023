#include "cohort.hpp"

#include <troupe/core/random.hpp>
#include <troupe/ext/drawable.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <cstring>
#include <numbers>

namespace troupe::particles {
namespace {

/// What a time does to a particle: its velocity v becomes `kept` v + `coasting` g, and it moves by
/// `coasting` v + `falling` g, where g is gravity.
struct Flight {
    Flight(double drag, double seconds) {
        const double lost = drag * seconds;
        const bool is_free = std::abs(lost) < 1e-6;
        const double coast = is_free ? seconds : -std::expm1(-lost) / drag;
        kept = static_cast<float>(1 - (drag * coast));
        coasting = static_cast<float>(coast);
        falling = static_cast<float>(is_free ? seconds * seconds / 2 : (seconds - coast) / drag);
    }

    float kept;
    float coasting;
    float falling;
};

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

ext::Float4 packed(const glm::vec4& numbers) {
    return ext::Float4{numbers.x, numbers.y, numbers.z, numbers.w};
}

}  // namespace

void Cohort::make_seedlings() {
    const ParticleMotion& motion = birth_.motion;
    const bool is_local = motion.space == ParticleSpace::local;
    const glm::mat3 turn{ext::rigid(birth_.pose)};
    const glm::mat3 to_space = is_local ? glm::mat3{1} : turn;
    const glm::mat3 from_shape =
        is_local ? glm::transpose(turn) * glm::mat3{birth_.pose} : glm::mat3{birth_.pose};
    const glm::vec3 along =
        glm::length(motion.direction) > 0 ? glm::normalize(motion.direction) : glm::vec3{0, 1, 0};
    const glm::mat3 from_cone = to_space * glm::mat3{ext::rod_between({}, along, 1)};
    const glm::vec3 gravity = is_local ? motion.gravity * turn : motion.gravity;
    const float least_cosine = std::cos(glm::radians(motion.spread_degrees / 2));

    Random random{birth_.seed};
    seedlings_.reserve(birth_.count);
    for (std::uint32_t index = 0; index < birth_.count; ++index) {
        const float earliness =
            1 - ((static_cast<float>(index) + random.uniform()) / static_cast<float>(birth_.count));
        const glm::vec3 emitter =
            is_local ? glm::vec3{0} : glm::vec3{birth_.pose[3]} - (birth_.travel * earliness);
        const glm::vec3 position =
            emitter + (from_shape * (point_within(motion.shape, random) * motion.shape_size));
        glm::vec3 velocity = from_cone * direction_about_y(random, least_cosine);
        velocity *= motion.speed * (1 + (motion.variation * random.uniform(-1, 1)));
        const float ageing = 1 / (motion.seconds * (1 - (motion.variation * random.uniform())));
        const float age = earliness * birth_.span;
        const Flight flown{motion.drag, age};
        seedlings_.push_back(
            {{position + (velocity * flown.coasting) + (gravity * flown.falling), age * ageing},
             {(velocity * flown.kept) + (gravity * flown.coasting), random.uniform(-1, 1)},
             ageing});
    }
}

DrawParticle* Cohort::draw(double time, const glm::mat4& emitter, DrawParticle* out) {
    if (seedlings_.empty()) {
        make_seedlings();
    }
    const auto since = static_cast<float>(time - birth_.time);
    const Flight flown{birth_.motion.drag, since};
    const ext::Float4 coasting{flown.coasting, flown.coasting, flown.coasting, 0};
    const ext::Float4 kept{flown.kept, flown.kept, flown.kept, 1};
    const ext::Float4 fallen = packed({birth_.motion.gravity * flown.falling, 0});
    const ext::Float4 gained = packed({birth_.motion.gravity * flown.coasting, 0});
    const auto write = [&](ext::Float4 place, ext::Float4 motion, float ageing) {
        const float age = place[3] + (ageing * since);
        const std::array row{place + (motion * coasting) + fallen, (motion * kept) + gained};
        static_assert(sizeof row == sizeof *out);
        std::memcpy(static_cast<void*>(out), row.data(), sizeof row);
        out->age = age;
        out += age >= 0 && age < 1 ? 1 : 0;
    };
    if (birth_.motion.space == ParticleSpace::world) {
        for (const auto& [place, motion, ageing] : seedlings_) {
            write(packed(place), packed(motion), ageing);
        }
        return out;
    }
    const std::array axes{packed(emitter[0]), packed(emitter[1]), packed(emitter[2])};
    const ext::Float4 origin = packed({glm::vec3{emitter[3]}, 0});
    const auto turned = [&axes](const glm::vec4& v) {
        return (axes[0] * v.x) + (axes[1] * v.y) + (axes[2] * v.z) + ext::Float4{0, 0, 0, v.w};
    };
    for (const auto& [place, motion, ageing] : seedlings_) {
        write(turned(place) + origin, turned(motion), ageing);
    }
    return out;
}

}  // namespace troupe::particles
