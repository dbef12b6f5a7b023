// What behaviours tell the simulation, and its step.

#include "simulation.hpp"

#include "spatial/spaces.hpp"

#include <troupe/core/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::physics {
namespace {

void limit_speeds(btRigidBody& rigid) {
    const auto limited = [](const btVector3& velocity) {
        const glm::vec3 v = to_glm(velocity);
        if (within(v, top_speed)) {
            return velocity;
        }
        const glm::dvec3 exact{is_finite(v) ? v : glm::vec3{0}};
        return to_bullet(exact * (top_speed / std::max(glm::length(exact), 1.0)));
    };
    rigid.setLinearVelocity(limited(rigid.getLinearVelocity()));
    rigid.setAngularVelocity(limited(rigid.getAngularVelocity()));
}

void strike(btRigidBody& rigid, const Impulse& impulse, float share) {
    const btVector3 middle = rigid.getCenterOfMassPosition();
    rigid.applyImpulse(to_bullet(impulse.linear * share),
                       impulse.point ? to_bullet(*impulse.point) - middle : btVector3{0, 0, 0});
    rigid.applyTorqueImpulse(to_bullet(impulse.angular * share));
    limit_speeds(rigid);
    rigid.activate();
}

}  // namespace

Simulation::Simulation(Physics& physics)
    : physics_{physics},
      spaces_{detail::Spaces::of(physics.world().subsystem<Spatial>())},
      missing_ground_{physics.world().subsystem<detail::Regions>(), dynamics_} {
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

void Simulation::changed(Actor actor, bool in_make_up) {
    write([this, actor, in_make_up] {
        if (Member* member = roster_.find(actor); member != nullptr && in_make_up) {
            mark_stale(*member);
        } else if (nudged_.empty() || nudged_.back() != actor) {
            nudged_.push_back(actor);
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
    for (const Actor actor : std::exchange(nudged_, {})) {
        if (Collider* collider = collider_of(actor);
            collider != nullptr && collider->body != nullptr) {
            take_velocities(*collider);
            if (!collider->body->impulses_.empty() || !collider->body->forces_.empty()) {
                pushed_.push_back(actor);
            }
        }
    }
    watched_.reset();
    for (const auto& [type, extension] : extensions_) {
        extension->after_sync();
    }
}

void Simulation::take_velocities(Collider& collider) {
    Body& body = *collider.body;
    if (collider.role != Role::dynamic) {
        return;
    }
    if (std::exchange(body.thrown_, false)) {
        const btVector3 arm =
            collider.rigid.getCenterOfMassPosition() - collider.frame().getOrigin();
        body.velocity_ += glm::cross(body.angular_velocity_, to_glm(arm));
    }
    collider.rigid.setLinearVelocity(to_bullet(body.velocity_));
    collider.rigid.setAngularVelocity(to_bullet(body.angular_velocity_));
    limit_speeds(collider.rigid);
    collider.rigid.activate();
}

void Simulation::step(float dt) {
    constexpr float strongest_gravity = 1e5F;
    list_movers();
    const glm::vec3 gravity =
        is_finite(physics_.gravity)
            ? glm::clamp(physics_.gravity, -strongest_gravity, strongest_gravity)
            : glm::vec3{0};
    if (to_glm(dynamics_.getGravity()) != gravity) {
        for (const Collider* collider : movers_) {
            collider->rigid.activate();
        }
        dynamics_.setGravity(to_bullet(gravity));
    }
    dynamics_.getSolverInfo().m_numIterations = std::max(physics_.solver_iterations, 1);
    apply_pushes(dt);
    missing_ground_.before_step(movers_, contacts_);
    for (const auto& [type, extension] : extensions_) {
        extension->before_step(dt);
    }
    prepare_kinematics();
    dynamics_.stepSimulation(dt, 0);
    missing_ground_.hold_back_falls(dt);
    move_actors();
    for (const auto& [type, extension] : extensions_) {
        extension->after_step(dt);
    }
    // What rides on a body has moved, and a sleeping body that is its child must stay behind.
    notice_moves();
    contacts_.report(dynamics_, missing_ground_.held());
}

void Simulation::apply_pushes(float dt) {
    std::ranges::sort(pushed_);
    pushed_.erase(std::ranges::unique(pushed_).begin(), pushed_.end());
    std::erase_if(pushed_, [this, dt](Actor actor) {
        Collider* collider = collider_of(actor);
        if (collider == nullptr || collider->body == nullptr) {
            return true;
        }
        Body& body = *collider->body;
        if (body.dormant()) {
            return false;
        }
        const bool yields = collider->role == Role::dynamic;
        for (const Impulse& impulse : std::exchange(body.impulses_, {})) {
            if (yields) {
                strike(collider->rigid, impulse, 1);
            }
        }
        for (Force& force : body.forces_) {
            if (yields) {
                strike(collider->rigid, {force.linear, force.point, force.angular},
                       force.seconds > 0 ? std::min(force.seconds, dt) : dt);
            }
            force.seconds -= dt;
        }
        std::erase_if(body.forces_, [](const Force& force) { return !(force.seconds > 0); });
        return body.forces_.empty();
    });
}

/// Bullet measures the velocity of one that is awake, and keeps awake all that it touches.
void Simulation::prepare_kinematics() {
    for (Collider* collider : movers_) {
        if (collider->role != Role::kinematic) {
            continue;
        }
        const bool moves = std::exchange(collider->moved, false);
        collider->rigid.forceActivationState(moves ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
        if (!moves) {
            collider->rigid.setLinearVelocity({0, 0, 0});
            collider->rigid.setAngularVelocity({0, 0, 0});
        }
    }
}

void Simulation::move_actors() {
    for (Collider* collider : movers_) {
        btRigidBody& rigid = collider->rigid;
        if (collider->body->dormant()) {
            continue;
        }
        if (collider->in_world && collider->role == Role::dynamic && rigid.isActive()) {
            const glm::vec3 position = to_glm(rigid.getCenterOfMassPosition());
            if (is_finite(position)) {
                collider->move_actor();
            }
            limit_speeds(rigid);
            if (!within(position, world_radius)) {
                lose(*collider);
            }
        }
        collider->body->velocity_ = to_glm(rigid.getLinearVelocity());
        collider->body->angular_velocity_ = to_glm(rigid.getAngularVelocity());
    }
}

void Simulation::lose(Collider& collider) {
    withdraw(collider);
    collider.rigid.setLinearVelocity({0, 0, 0});
    collider.rigid.setAngularVelocity({0, 0, 0});
    if (collider.body != nullptr) {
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
    dynamics_.bouncy = false;
    for (const Member& member : roster_.all()) {
        if (member.collider && member.collider->body != nullptr) {
            movers_.push_back(member.collider.get());
            dynamics_.bouncy = dynamics_.bouncy || member.collider->rigid.getRestitution() > 0;
        }
    }
    std::ranges::sort(movers_, {}, [](const Collider* collider) {
        return std::pair{collider->depth, collider->id};
    });
}

}  // namespace troupe::physics
