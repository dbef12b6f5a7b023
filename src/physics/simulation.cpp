// What behaviours tell the simulation, and its step.

#include "simulation.hpp"

#include "characters.hpp"
#include "joints.hpp"
#include "spatial/spaces.hpp"
#include "vehicles.hpp"

#include <troupe/core/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::physics {
namespace {

/// What goes farther than this in a step, and faster than this, has been teleported.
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

Simulation::Simulation(Physics& physics)
    : physics_{physics},
      spaces_{detail::Spaces::of(physics.world().subsystem<Spatial>())},
      missing_ground_{physics.world().subsystem<detail::Regions>(), dynamics_},
      characters_{std::make_unique<Characters>(*this)},
      joints_{std::make_unique<Joints>(*this)},
      vehicles_{std::make_unique<Vehicles>(*this)} {
    spaces_.list_moves();
}

Simulation::~Simulation() = default;

Simulation& Simulation::of(const Behaviour& behaviour) {
    return *behaviour.world().subsystem<Physics>().simulation_;
}

// One that leaves may be destroyed before the write is made, so only its address is used then.
void Simulation::enrol(Shape& shape, bool joins) {
    write([this, actor = shape.actor(), shape = &shape, joins] {
        Member* member = joins ? &roster_.find_or_add(actor) : roster_.find(actor);
        if (member != nullptr && (joins || member->shape == shape)) {
            member->shape = joins ? shape : nullptr;
            mark_stale(*member);
        }
    });
}

void Simulation::enrol(Body& body, bool joins) {
    write([this, actor = body.actor(), body = &body, joins] {
        Member* member = joins ? &roster_.find_or_add(actor) : roster_.find(actor);
        if (member != nullptr && (joins || member->body == body)) {
            member->body = joins ? body : nullptr;
            mark_stale(*member);
        }
    });
}

void Simulation::changed(Actor actor) {
    write([this, actor] {
        if (Member* member = roster_.find(actor)) {
            mark_stale(*member);
        }
    });
}

Collider* Simulation::collider_of(Actor actor) const {
    const Member* member = actor ? roster_.find(actor) : nullptr;
    return member == nullptr ? nullptr : member->collider.get();
}

void Simulation::sync() {
    notice_switches();
    notice_moves();
    remake_stale();
    watched_.reset();
    characters_->after_sync();
}

void Simulation::step(float dt) {
    constexpr float strongest_gravity = 1e5F;
    list_movers();
    dynamics_.gravity = is_finite(physics_.gravity)
                            ? glm::clamp(physics_.gravity, -strongest_gravity, strongest_gravity)
                            : glm::vec3{0};
    dynamics_.iterations = std::max(physics_.solver_iterations, 1);
    for (Collider* collider : movers_) {
        prepare(*collider, dt);
    }
    missing_ground_.before_step(movers_, contacts_);
    characters_->before_step(dt);
    joints_->before_step(dt);
    vehicles_->before_step(dt);
    dynamics_.step(movers_, dt);
    warn_of_crowding();
    missing_ground_.hold_back_falls(dt);
    move_actors();
    joints_->after_step();
    vehicles_->after_step(dt);
    // What rides on a body has moved, and a sleeping body that is its child must stay behind.
    notice_moves();
    characters_->show_paths();
    for (const Member* member : triggers_) {
        if (Collider& trigger = *member->trigger; trigger.in_world && !member->shape->dormant()) {
            sweep_from(member->shape->swept_to_, trigger, dt);
            contacts_.sense(trigger, dynamics_.broadphase());
        }
    }
    characters_->hide_paths();
    contacts_.report(movers_, missing_ground_.held());
    for (const Collider* collider : movers_) {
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
    if (collider.yields()) {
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

/// Gives what follows its actor the motion from where the last step left it.
void Simulation::sweep_from(std::optional<Stance>& last, Collider& collider, float dt) {
    const Pose start = collider.solid->pose_at(last.value_or(collider.stance()));
    const bool glides = glm::distance(start.position, collider.pose().position) <=
                            std::max(longest_stride, fastest_stride * dt) &&
                        std::isfinite(glm::determinant(start.axes));
    dynamics_.move_from(collider, glides ? start : collider.pose());
    last = collider.stance();
}

void Simulation::move_actors() {
    for (Collider* collider : movers_) {
        if (collider->frozen) {
            continue;
        }
        if (collider->is_awake()) {
            collider->memory->frame = collider->stance();
            move_actor(*collider);
            if (!within(collider->stance().position, world_radius)) {
                lose(*collider);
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

void Simulation::lose(Collider& collider) {
    dynamics_.leave(collider);
    collider.velocity = collider.spin = Vec{0};
    if (BodyMemory* memory = collider.memory) {
        memory->contacts.clear();
        if (std::exchange(memory->lost, true)) {
            return;
        }
        collider.actor.send(OutOfBounds{});
    }
    physics_.world().log(
        Severity::warning,
        fmt::format("{} is more than {} km from the origin, and is left out of physics until it is "
                    "put back",
                    collider.actor.path(), world_radius / 1000));
}

void Simulation::list_movers() {
    if (std::exchange(movers_listed_, true)) {
        return;
    }
    movers_.clear();
    triggers_.clear();
    for (const Member& member : roster_.all()) {
        if (member.collider && member.collider->body != nullptr) {
            movers_.push_back(member.collider.get());
        }
        if (member.trigger) {
            triggers_.push_back(&member);
        }
    }
    std::ranges::sort(movers_, {}, [](const Collider* collider) {
        return std::pair{collider->depth, collider->id};
    });
}

}  // namespace troupe::physics
