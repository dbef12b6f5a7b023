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
float sanitised(float value, float least, float most) {
    return std::clamp(std::isnan(value) ? 0 : value, least, most);
}

float radius_of(const Wheel& wheel) {
    return sanitised(wheel.radius, least_extent, 100);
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
        car.vehicle->braked_ = sanitised(vehicle.brake, 0, 1);
        steer(car, glm::length(simulation_.dynamics().gravity), dt);
        for (WheelState& state : car.wheels) {
            cast_wheel_ray(*car.chassis, state);
            if (state.ground != nullptr && car.chassis->is_simulated()) {
                add_wheel_constraint(car, state, dt);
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
        car.wheels.push_back({.wheel = &wheel,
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
        std::clamp(sanitised(vehicle.steering, -1, 1), vehicle.steered_ - (steering_rate * dt),
                   vehicle.steered_ + (steering_rate * dt));
    btVector3 sum{0, 0, 0};
    float count = 0;
    for (const WheelState& state : car.wheels) {
        if (state.wheel->steering_degrees == 0) {
            sum += state.hub;
            ++count;
        }
    }
    const btVector3 pivot = count > 0 ? sum / count : to_bullet(car.chassis->pose().position);
    const float speed = std::max(std::abs(vehicle.speed_), 0.1F);
    for (WheelState& state : car.wheels) {
        const float along = (state.hub - pivot).dot(state.ahead);
        const float aside = (state.hub - pivot).dot(state.ahead.cross(state.up));
        const float lock =
            std::tan(glm::radians(sanitised(state.wheel->steering_degrees, -80, 80)));
        const float most = cornering * sanitised(state.wheel->grip, 0, 100) * gravity *
                           std::abs(along) / (speed * speed);
        const bool in_line = std::abs(along) < 0.01F;
        const float slope = -vehicle.steered_ * (in_line ? lock : std::clamp(lock, -most, most));
        state.steer = std::atan2(slope, in_line ? 1 : 1 + (aside * slope / along));
    }
}

void Vehicles::cast_wheel_ray(const Collider& chassis, WheelState& state) {
    const float travel = sanitised(state.wheel->suspension, 0, 100);
    const float radius = radius_of(*state.wheel);
    const Path ray{state.hub + (state.up * travel), -state.up, travel + radius};
    std::optional<SurfaceHit> hit;
    for (const Collider* other : colliders_along(simulation_.dynamics(), ray)) {
        if (other == &chassis || other->role == Role::trigger ||
            !chassis.layers.meets(other->layers)) {
            continue;
        }
        if (const auto met = enter(ray, *other); met && (!hit || met->distance < hit->distance)) {
            hit = met;
        }
    }
    if (hit && hit->normal.dot(state.up) > steepest) {
        state.ground = const_cast<Collider*>(hit->collider);
        state.point = hit->point;
        state.normal = hit->normal;
        state.lift = ray.length - hit->distance;
    }
    // A constraint is not a contact, so nothing else wakes a car whose ground has changed.
    const Actor ground = state.ground != nullptr ? state.ground->actor : Actor{};
    const float was = (state.wheel->posed_.y - state.wheel->rest_.y) * state.scale;
    if (std::exchange(state.wheel->ground_, ground) != ground ||
        std::abs(std::min(state.lift, travel) - was) > 0.005F) {
        chassis.wake();
    }
}

void Vehicles::add_wheel_constraint(const Car& car, const WheelState& state, float dt) {
    const Vehicle& vehicle = *car.vehicle;
    const Wheel& wheel = *state.wheel;
    Collider& body = *car.chassis;
    Constraint& constraint = simulation_.dynamics().add({body, state.ground, true});

    const float share = body.body_settings.mass / static_cast<float>(car.wheels.size());
    const float rate = SIMD_2_PI * sanitised(wheel.frequency, 0, 100);
    const float travel = sanitised(wheel.suspension, 0, 100);
    const DegreeOfFreedom upward{state.normal, state.point};
    float load =
        std::max(0.0F, constraint.spring(upward, -std::min(state.lift, travel), share * rate * rate,
                                         2 * share * rate * sanitised(wheel.damping, 0, 100), dt));
    constraint.push(upward, load);
    // The bump stop. It lifts the car out gently, or a kerb would throw it.
    constexpr float deepest = 0.02F;
    constraint.limit(upward, std::max(travel - state.lift, -deepest), 0,
                     std::numeric_limits<float>::infinity(), dt);
    if (state.lift > travel - deepest) {
        load = std::max(load, share * glm::length(simulation_.dynamics().gravity) * dt);
    }

    const btVector3 aside =
        state.ahead.rotate(state.up, state.steer).cross(state.normal).safeNormalize();
    const DegreeOfFreedom forward{state.normal.cross(aside), state.point};
    const float grip = sanitised(wheel.grip, 0, 100) * load;
    const float throttle = sanitised(vehicle.throttle, -1, 1) * (1 - vehicle.braked_);
    float pull = 0;
    if (wheel.driven) {
        const auto driven = static_cast<float>(std::ranges::count_if(
            car.wheels, [](const WheelState& each) { return each.wheel->driven; }));
        const float pace =
            sanitised(constraint.speed(forward) / std::copysign(vehicle.top_speed, throttle), 0, 1);
        pull = throttle * (1 - (pace * pace)) * sanitised(vehicle.acceleration, 0, 1000) * dt *
               body.body_settings.mass / driven;
        pull = std::clamp(pull, -grip * cornering, grip * cornering);
        constraint.push(forward, pull);
    }
    const float hold = (vehicle.braked_ * sanitised(vehicle.braking, 0, 1000) * share * dt) +
                       (throttle == 0 ? rolling_resistance * load : 0);
    constraint.drive(forward, 0, std::min(hold, grip));
    const float height = (to_bullet(body.pose().position) - state.point).dot(state.normal);
    constraint.drive({aside, state.point + (state.normal * height * roll_centre)}, 0,
                     std::sqrt((grip * grip) - (pull * pull)));
    state.wheel->spin_ = constraint.speed(forward) / radius_of(wheel);
}

void Vehicles::after_step(float dt) {
    for (auto& [id, car] : std::exchange(cars_, {})) {
        const Collider& body = *car.chassis;
        car.vehicle->speed_ = static_cast<float>(-glm::dot(body.velocity, body.pose().axes[2]));
        if (!body.is_awake() && body.motion.is_still()) {
            continue;
        }
        for (const WheelState& state : car.wheels) {
            pose(car, state, dt);
        }
    }
}

void Vehicles::pose(const Car& car, const WheelState& state, float dt) {
    Wheel& wheel = *state.wheel;
    float lift = state.lift;
    if (state.ground != nullptr) {
        // The body has moved since the ray was cast.
        const Vec point = to_glm(state.point);
        const Vec rising = car.chassis->velocity_at(point) - state.ground->velocity_at(point);
        lift -= dt * to_bullet(rising).dot(state.normal);
    } else {
        wheel.spin_ *= 1 - std::max(car.vehicle->braked_, std::min(dt, 1.0F));
    }
    wheel.spin_ = sanitised(wheel.spin_, -top_speed, top_speed);
    wheel.roll_ = btNormalizeAngle(wheel.roll_ + (wheel.spin_ * dt));
    lift = sanitised(lift, 0, sanitised(wheel.suspension, 0, 100));
    const glm::vec3 position = wheel.rest_ + glm::vec3{0, lift / state.scale, 0};
    if (is_finite(position) && std::isfinite(state.steer)) {
        wheel.posed_ = position;
        wheel.actor().get<Hierarchy>()->set_pose(
            position, glm::angleAxis(state.steer, glm::vec3{0, 1, 0}) *
                          glm::angleAxis(-wheel.roll_, glm::vec3{1, 0, 0}));
    }
}

}  // namespace troupe::physics
