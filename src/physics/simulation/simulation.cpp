#include "simulation/simulation.hpp"

#include "controllers/characters.hpp"
#include "controllers/holds.hpp"
#include "controllers/vehicles.hpp"
#include "joints/joints.hpp"
#include "simulation/overlay.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/sharing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::physics {
namespace {

/// A collider that moves farther than this in a step, and faster than this, has been teleported.
constexpr double longest_stride = 1;
constexpr double fastest_stride = 60;

void strike(Collider& body, const Impulse& impulse, double share) {
    const Vec linear = Vec{impulse.linear} * share;
    const Vec arm = impulse.point ? Vec{*impulse.point} - body.pose().position : Vec{0};
    const Vec angular = glm::cross(arm, linear) + (Vec{impulse.angular} * share);
    body.velocity = within_top_speed(body.velocity + (linear * body.inverse_mass()));
    body.spin = within_top_speed(body.spin + (body.inverse_inertia() * angular));
    body.wake();
}

}  // namespace

bool is_dynamic_on_host(const World& world, const Collider& collider) {
    return collider.body != nullptr && !collider.body_settings.kinematic &&
           ext::is_replica(world, collider.actor) && !ext::is_mechanism(collider.actor);
}

Simulation::Simulation(Physics& physics)
    : physics_{physics},
      colliders_{*this, physics.world(), dynamics_},
      missing_ground_{physics.world().subsystem<streaming::Regions>(), dynamics_},
      characters_{std::make_unique<Characters>(*this)},
      holds_{std::make_unique<Holds>(*this)},
      joints_{std::make_unique<Joints>(*this)},
      vehicles_{std::make_unique<Vehicles>(*this)} {}

Simulation::~Simulation() = default;

Simulation& Simulation::of(const Behaviour& behaviour) {
    return *behaviour.world().subsystem<Physics>().simulation_;
}

// A departing behaviour may be destroyed before the write runs, so the write uses only its address.
void Simulation::enrol(Shape& shape, bool joins) {
    write([this, actor = shape.actor(), shape = &shape, joins] {
        Member* member =
            joins ? &colliders_.members().find_or_add(actor) : colliders_.members().find(actor);
        if (member != nullptr && (joins || member->shape == shape)) {
            member->shape = joins ? shape : nullptr;
            colliders_.mark_stale(*member);
        }
    });
}

void Simulation::enrol(Body& body, bool joins) {
    write([this, actor = body.actor(), body = &body, joins] {
        Member* member =
            joins ? &colliders_.members().find_or_add(actor) : colliders_.members().find(actor);
        if (member != nullptr && (joins || member->body == body)) {
            member->body = joins ? body : nullptr;
            colliders_.mark_stale(*member);
        }
    });
}

void Simulation::changed(Actor actor) {
    write([this, actor] {
        if (Member* member = colliders_.members().find(actor)) {
            colliders_.mark_stale(*member);
        }
    });
}

Collider* Simulation::collider_of(Actor actor) const {
    const Member* member = actor ? colliders_.members().find(actor) : nullptr;
    return member == nullptr ? nullptr : member->collider.get();
}

void Simulation::sync() {
    colliders_.sync();
    characters_->after_sync();
}

void Simulation::catch_up() {
    if (colliders_.catch_up()) {
        characters_->after_sync();
    } else {
        sync();
        colliders_.watch();
    }
}

void Simulation::draw(float blend) {
    draw_colliders(physics_.world(), colliders_.members(), *this, blend);
}

void Simulation::step(float dt) {
    constexpr float strongest_gravity = 1e5F;
    colliders_.list_movers();
    dynamics_.gravity = is_finite(physics_.gravity)
                            ? glm::clamp(physics_.gravity, -strongest_gravity, strongest_gravity)
                            : glm::vec3{0};
    dynamics_.iterations = std::max(physics_.solver_iterations, 1);
    for (Collider* collider : colliders_.movers()) {
        prepare(*collider, dt);
    }
    missing_ground_.before_step(colliders_.movers(), contacts_);
    characters_->before_step(dt);
    holds_->before_step(dt);
    joints_->before_step(dt);
    vehicles_->before_step(dt);
    dynamics_.step(colliders_.movers(), dt);
    warn_of_crowding();
    missing_ground_.hold_back_falls(dt);
    move_actors();
    joints_->after_step();
    vehicles_->after_step(dt);
    // The bodies' descendants have moved with them, but a sleeping body among those must stay
    // behind.
    colliders_.notice_moves();
    characters_->show_paths();
    for (const Member* member : colliders_.triggers()) {
        if (Collider& trigger = *member->trigger; trigger.in_world && !member->shape->dormant()) {
            sweep_from(member->shape->swept_to_, trigger, dt);
            contacts_.sense(trigger, dynamics_.broadphase());
        }
    }
    characters_->hide_paths();
    contacts_.report(colliders_.movers(), missing_ground_.held());
    for (const Collider* collider : colliders_.movers()) {
        collider->memory->teleported = false;
    }
}

/// Gives a body's collider its velocities for this step.
void Simulation::prepare(Collider& collider, float dt) {
    Body& body = *collider.body;
    collider.velocity = collider.spin = Vec{0};
    if (collider.frozen) {
        return;
    }
    if (collider.is_simulated()) {
        if (std::exchange(body.thrown_, false)) {
            const glm::vec3 arm = collider.pose().position - Vec{collider.stance().position};
            body.velocity_ += glm::cross(body.angular_velocity_, arm);
        }
        collider.velocity = within_top_speed(body.velocity_);
        collider.spin = within_top_speed(body.angular_velocity_);
    } else if (collider.in_world) {
        sweep_from(body.memory_.frame, collider, dt);
        collider.velocity = collider.motion.travel / double{dt};
        collider.spin = collider.motion.turn / double{dt};
    }
    apply_pushes(collider, dt);
}

void Simulation::apply_pushes(Collider& collider, float dt) {
    Body& body = *collider.body;
    for (const Impulse& impulse : body.impulses_) {
        strike(collider, impulse, 1);
    }
    body.impulses_.clear();
    for (Force& force : body.forces_) {
        strike(collider, {force.linear, force.point, force.angular},
               force.seconds > 0 ? std::min(force.seconds, dt) : dt);
        force.seconds -= dt;
    }
    std::erase_if(body.forces_, [](const Force& force) { return !(force.seconds > 0); });
}

/// Gives a collider that follows its actor the motion from where the last step left it.
void Simulation::sweep_from(std::optional<Stance>& last, Collider& collider, float dt) {
    const Pose start = collider.solid->pose_at(last.value_or(collider.stance()));
    const bool glides = glm::distance(start.position, collider.pose().position) <=
                            std::max(longest_stride, fastest_stride * dt) &&
                        std::isfinite(glm::determinant(start.axes));
    dynamics_.move_from(collider, glides ? start : collider.pose());
    last = collider.stance();
}

void Simulation::move_actors() {
    for (Collider* collider : colliders_.movers()) {
        if (collider->frozen) {
            continue;
        }
        if (!std::exchange(collider->held, false)) {
            collider->body->held_.reset();
        }
        if (collider->is_awake()) {
            collider->memory->frame = collider->stance();
            move_actor(*collider);
            if (!within(collider->stance().position, world_radius)) {
                colliders_.lose(*collider);
            }
        }
        collider->body->velocity_ = within_top_speed(collider->velocity);
        collider->body->angular_velocity_ = within_top_speed(collider->spin);
    }
}

void Simulation::warn_of_crowding() {
    if (dynamics_.crowded() && !std::exchange(has_warned_of_crowding_, true)) {
        physics_.world().log(
            Severity::warning,
            fmt::format("{} is among more than {} bodies of its size or larger, which is the most "
                        "that a body meets at once; it passes through others until they spread",
                        dynamics_.crowded().path(), most_neighbours));
    }
}

}  // namespace troupe::physics
