#include "controllers/vehicles.hpp"

#include "shapes/geometry.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// In full steering locks per second.
constexpr float steering_rate = 4;
/// The drag on a coasting wheel, as a fraction of its load.
constexpr float rolling_resistance = 0.04F;
/// The height at which a tyre pushes sideways, as a fraction of the height of the centre of mass.
/// It does the work of an anti-roll bar.
constexpr float roll_centre = 0.7F;
/// The fraction of a tyre's grip that steering may use.
constexpr float cornering = 0.85F;
/// The cosine of the steepest face on which a wheel stands.
constexpr float steepest = 0.3F;

/// The fields are public, so a program can write anything to them.
float sound(float value, float least, float most) {
    return std::clamp(std::isnan(value) ? 0 : value, least, most);
}

float radius_of(const Wheel& wheel) {
    return sound(wheel.radius, least_extent, 100);
}

}  // namespace

void Vehicles::before_step(float dt) {
    gather();
    for (auto& [id, car] : cars_) {
        const Vehicle& vehicle = *car.vehicle;
        if (vehicle.throttle != 0 || vehicle.steered_ != vehicle.steering ||
            vehicle.brake != vehicle.braked_) {
            car.chassis->wake();
        }
        car.vehicle->braked_ = sound(vehicle.brake, 0, 1);
        steer(car, glm::length(simulation_.dynamics().gravity), dt);
        for (Corner& corner : car.corners) {
            feel(*car.chassis, corner);
            if (corner.ground != nullptr && car.chassis->yields()) {
                carry(car, corner, dt);
            }
        }
    }
}

void Vehicles::gather() {
    const Spatial& spatial = simulation_.physics().world().subsystem<Spatial>();
    std::erase_if(wheels_, [](const auto& each) { return !each.second.template has<Wheel>(); });
    for (const auto& [id, actor] : wheels_) {
        Wheel& wheel = *actor.get<Wheel>();
        if (wheel.dormant()) {
            continue;
        }
        Actor top = actor.parent();
        while (top && !top.has<Vehicle>()) {
            top = top.parent();
        }
        Collider* chassis = simulation_.collider_of(top);
        if (chassis == nullptr || !chassis->in_world) {
            wheel.ground_ = {};
            continue;
        }
        auto* vehicle = top.get<Vehicle>();
        if (const glm::vec3 position = actor.get<Hierarchy>()->position();
            position != wheel.posed_) {
            wheel.rest_ = wheel.posed_ = position;
        }
        const glm::mat4 parent = spatial.world_matrix(actor.parent());
        const glm::vec3 hub = parent * glm::vec4{wheel.rest_, 1};
        if (!wheel.enabled || !vehicle->enabled || !within(hub, 2 * world_radius) ||
            !std::isnormal(glm::determinant(glm::mat3{parent}))) {
            if (std::exchange(wheel.ground_, {})) {
                chassis->wake();
            }
            continue;
        }
        Car& car = cars_.try_emplace(top.id(), Car{vehicle, chassis}).first->second;
        car.corners.push_back({.wheel = &wheel,
                               .hub = to_bullet(hub),
                               .up = to_bullet(parent[1]).safeNormalize(),
                               .ahead = to_bullet(-parent[2]).safeNormalize(),
                               .scale = glm::length(parent[1])});
    }
}

/// Ackermann steering: the steered wheels turn about one centre, in line with the unsteered wheels.
void Vehicles::steer(Car& car, float gravity, float dt) {
    Vehicle& vehicle = *car.vehicle;
    vehicle.steered_ =
        std::clamp(sound(vehicle.steering, -1, 1), vehicle.steered_ - (steering_rate * dt),
                   vehicle.steered_ + (steering_rate * dt));
    btVector3 sum{0, 0, 0};
    float count = 0;
    for (const Corner& corner : car.corners) {
        if (corner.wheel->steering_degrees == 0) {
            sum += corner.hub;
            ++count;
        }
    }
    const btVector3 pivot = count > 0 ? sum / count : to_bullet(car.chassis->pose().position);
    const float speed = std::max(std::abs(vehicle.speed_), 0.1F);
    for (Corner& corner : car.corners) {
        const float along = (corner.hub - pivot).dot(corner.ahead);
        const float aside = (corner.hub - pivot).dot(corner.ahead.cross(corner.up));
        const float lock = std::tan(glm::radians(sound(corner.wheel->steering_degrees, -80, 80)));
        const float most = cornering * sound(corner.wheel->grip, 0, 100) * gravity *
                           std::abs(along) / (speed * speed);
        const bool in_line = std::abs(along) < 0.01F;
        const float slope = -vehicle.steered_ * (in_line ? lock : std::clamp(lock, -most, most));
        corner.steer = std::atan2(slope, in_line ? 1 : 1 + (aside * slope / along));
    }
}

void Vehicles::feel(const Collider& chassis, Corner& corner) {
    const float travel = sound(corner.wheel->suspension, 0, 100);
    const float radius = radius_of(*corner.wheel);
    const Path ray{corner.hub + (corner.up * travel), -corner.up, travel + radius};
    std::optional<Meeting> hit;
    for (const Collider* other : colliders_along(simulation_.dynamics(), ray)) {
        if (other == &chassis || other->role == Role::trigger ||
            !chassis.layers.meets(other->layers)) {
            continue;
        }
        if (const auto met = enter(ray, *other); met && (!hit || met->distance < hit->distance)) {
            hit = met;
        }
    }
    if (hit && hit->normal.dot(corner.up) > steepest) {
        corner.ground = const_cast<Collider*>(hit->collider);
        corner.point = hit->point;
        corner.normal = hit->normal;
        corner.lift = ray.length - hit->distance;
    }
    // A constraint is not a contact, so nothing else wakes a car whose ground has changed.
    const Actor ground = corner.ground != nullptr ? corner.ground->actor : Actor{};
    const float was = (corner.wheel->posed_.y - corner.wheel->rest_.y) * corner.scale;
    if (std::exchange(corner.wheel->ground_, ground) != ground ||
        std::abs(std::min(corner.lift, travel) - was) > 0.005F) {
        chassis.wake();
    }
}

void Vehicles::carry(const Car& car, const Corner& corner, float dt) {
    const Vehicle& vehicle = *car.vehicle;
    const Wheel& wheel = *corner.wheel;
    Collider& body = *car.chassis;
    Constraint& tie = simulation_.dynamics().add({body, corner.ground, true});

    const float share = body.substance.mass / static_cast<float>(car.corners.size());
    const float rate = SIMD_2_PI * sound(wheel.frequency, 0, 100);
    const float travel = sound(wheel.suspension, 0, 100);
    const Freedom upward{corner.normal, corner.point};
    float load =
        std::max(0.0F, tie.spring(upward, -std::min(corner.lift, travel), share * rate * rate,
                                  2 * share * rate * sound(wheel.damping, 0, 100), dt));
    tie.push(upward, load);
    // The bump stop. It lifts the car out gently, or a kerb would throw it.
    constexpr float deepest = 0.02F;
    tie.limit(upward, std::max(travel - corner.lift, -deepest), 0,
              std::numeric_limits<float>::infinity(), dt);
    if (corner.lift > travel - deepest) {
        load = std::max(load, share * glm::length(simulation_.dynamics().gravity) * dt);
    }

    const btVector3 aside =
        corner.ahead.rotate(corner.up, corner.steer).cross(corner.normal).safeNormalize();
    const Freedom forward{corner.normal.cross(aside), corner.point};
    const float grip = sound(wheel.grip, 0, 100) * load;
    const float throttle = sound(vehicle.throttle, -1, 1) * (1 - vehicle.braked_);
    float pull = 0;
    if (wheel.driven) {
        const auto driven = static_cast<float>(std::ranges::count_if(
            car.corners, [](const Corner& each) { return each.wheel->driven; }));
        const float pace =
            sound(tie.speed(forward) / std::copysign(vehicle.top_speed, throttle), 0, 1);
        pull = throttle * (1 - (pace * pace)) * sound(vehicle.acceleration, 0, 1000) * dt *
               body.substance.mass / driven;
        pull = std::clamp(pull, -grip * cornering, grip * cornering);
        tie.push(forward, pull);
    }
    const float hold = (vehicle.braked_ * sound(vehicle.braking, 0, 1000) * share * dt) +
                       (throttle == 0 ? rolling_resistance * load : 0);
    tie.drive(forward, 0, std::min(hold, grip));
    const float height = (to_bullet(body.pose().position) - corner.point).dot(corner.normal);
    tie.drive({aside, corner.point + (corner.normal * height * roll_centre)}, 0,
              std::sqrt((grip * grip) - (pull * pull)));
    corner.wheel->spin_ = tie.speed(forward) / radius_of(wheel);
}

void Vehicles::after_step(float dt) {
    for (auto& [id, car] : std::exchange(cars_, {})) {
        const Collider& body = *car.chassis;
        car.vehicle->speed_ = static_cast<float>(-glm::dot(body.velocity, body.pose().axes[2]));
        if (!body.is_awake() && body.motion.is_still()) {
            continue;
        }
        for (const Corner& corner : car.corners) {
            pose(car, corner, dt);
        }
    }
}

void Vehicles::pose(const Car& car, const Corner& corner, float dt) {
    Wheel& wheel = *corner.wheel;
    float lift = corner.lift;
    if (corner.ground != nullptr) {
        // The body has moved since the ray was cast.
        const Vec point = to_glm(corner.point);
        const Vec rising = car.chassis->velocity_at(point) - corner.ground->velocity_at(point);
        lift -= dt * to_bullet(rising).dot(corner.normal);
    } else {
        wheel.spin_ *= 1 - std::max(car.vehicle->braked_, std::min(dt, 1.0F));
    }
    wheel.spin_ = sound(wheel.spin_, -top_speed, top_speed);
    wheel.roll_ = btNormalizeAngle(wheel.roll_ + (wheel.spin_ * dt));
    lift = sound(lift, 0, sound(wheel.suspension, 0, 100));
    const glm::vec3 position = wheel.rest_ + glm::vec3{0, lift / corner.scale, 0};
    if (is_finite(position) && std::isfinite(corner.steer)) {
        wheel.posed_ = position;
        wheel.actor().get<Hierarchy>()->set_pose(
            position, glm::angleAxis(corner.steer, glm::vec3{0, 1, 0}) *
                          glm::angleAxis(-wheel.roll_, glm::vec3{1, 0, 0}));
    }
}

}  // namespace troupe::physics
