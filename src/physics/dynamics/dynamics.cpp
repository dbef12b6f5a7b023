#include "dynamics/dynamics.hpp"

#include "dynamics/guard.hpp"

#include <ranges>

namespace troupe::physics {
namespace {

/// A body sleeps once it has stayed below these speeds, in metres and radians per second, for this
/// many seconds.
constexpr double resting_speed = 0.03;
constexpr double resting_spin = 0.06;
constexpr float resting_seconds = 2;
/// The contact margin, in metres, on top of the distance that a body falls in a step.
constexpr double least_margin = 0.004;

bool is_resting(const Vec& velocity, const Vec& spin) {
    return squared(velocity) < resting_speed * resting_speed &&
           squared(spin) < resting_spin * resting_spin;
}

/// Of two dynamic bodies, the smaller keeps the contacts.
bool keeps_contacts(const Collider& body, const Collider& other) {
    return !other.is_simulated() || std::pair{body.solid->outer_radius(), other.id} <
                                        std::pair{other.solid->outer_radius(), body.id};
}

/// A spin about a non-principal axis precesses. The midpoint rule for Euler's equations follows
/// that, and conserves both energy and momentum. It is solved by Newton's method.
Vec precessed(const Collider& body, double dt) {
    const glm::dmat3& inertia = body.solid->inertia();
    const Vec spin = body.spin * body.pose().axes;
    const Vec momentum = inertia * spin;
    if (squared(glm::cross(spin, momentum)) <= 1e-12 * squared(spin) * squared(momentum)) {
        return body.spin;
    }
    const auto crossing = [](const Vec& v) {
        return glm::dmat3{0, v.z, -v.y, -v.z, 0, v.x, v.y, -v.x, 0};
    };
    Vec middle = spin;
    for (int count = 0; count < 2; ++count) {
        const Vec then = inertia * middle;
        const glm::dmat3 slope =
            inertia + (((crossing(middle) * inertia) - crossing(then)) * (dt / 2));
        middle -= glm::inverse(slope) * (then - momentum + (glm::cross(middle, then) * (dt / 2)));
    }
    // Two iterations are too few for a very fast spin, so rescale to keep it from gaining energy.
    const Vec next = (middle * 2.0) - spin;
    const double gain = glm::dot(next, inertia * next) / glm::dot(spin, momentum);
    return std::isnormal(gain) ? body.pose().axes * next / std::sqrt(gain) : body.spin;
}

void slow_down(Collider& body, double dt) {
    if (body.body_settings.damping > 0) {
        body.velocity *= std::pow(1.0 - body.body_settings.damping, dt);
    }
    if (body.body_settings.angular_damping > 0) {
        body.spin *= std::pow(1.0 - body.body_settings.angular_damping, dt);
    }
}

}  // namespace

void Dynamics::put(Collider& collider, const Stance& stance) {
    disturb(collider);
    collider.set_stance(stance);
    collider.motion = {collider.pose()};
    collider.in_world = true;
    collider.disturbed = true;
    broadphase_.place(collider);
    disturb(collider);
}

void Dynamics::leave(Collider& collider) {
    if (collider.in_world) {
        disturb(collider);
        broadphase_.remove(collider);
        collider.in_world = false;
    }
}

void Dynamics::move_from(Collider& collider, const Pose& start) {
    const Motion before = std::exchange(collider.motion, Motion::between(start, collider.pose()));
    if (!before.is_still() || !collider.motion.is_still()) {
        broadphase_.place(collider);
        disturb(collider);
    }
}

void Dynamics::disturb(const Collider& collider) {
    if (!collider.in_world || collider.role == Role::trigger || disturbs_all_) {
        return;
    }
    int count = 0;
    const auto mark = [&](Collider& near) {
        near.disturbed = true;
        disturbs_all_ = ++count > most_in_crowd;
    };
    broadphase_.each_near(collider.bounds.widened(Vec{2 * margin_}), {Role::dynamic}, mark,
                          disturbs_all_);
}

void Dynamics::ignore_pair(const Collider& a, const Collider& b) {
    passing_.emplace_back(&a, &b);
    passing_.emplace_back(&b, &a);
}

void Dynamics::step(std::span<Collider* const> movers, float dt) {
    bodies_.clear();
    std::ranges::copy_if(movers, std::back_inserter(bodies_), &Collider::is_simulated);
    for (const Constraint& constraint : constraints_) {
        if (!constraint.collide && constraint.ends[1] != nullptr) {
            ignore_pair(*constraint.ends[0], *constraint.ends[1]);
        }
    }
    std::ranges::sort(passing_);
    crowded_ = {};
    predict(dt);
    for (Collider* body : bodies_) {
        if (std::exchange(body->disturbed, false) || disturbs_all_ || body->is_awake()) {
            find_contacts(*body);
        }
    }
    for (const Island& island : islands_.find(bodies_, constraints_)) {
        if (std::ranges::any_of(island.bodies, &Collider::is_awake)) {
            advance(island, dt);
        }
    }
    disturbs_all_ = std::ranges::all_of(bodies_, &Collider::is_awake);
    constraints_.clear();
    passing_.clear();
}

/// Gravity is left out, or a body on a floor would seem to be heading into the floor. The margin
/// allows for gravity.
void Dynamics::predict(float dt) {
    const glm::vec3 pull = gravity * dt;
    margin_ = least_margin + (glm::length(Vec{pull}) * dt);
    for (Collider* body : bodies_) {
        if (std::exchange(body->memory->pull, pull) != pull) {
            body->wake();
        }
        if (!body->is_awake()) {
            continue;
        }
        if (!body->held) {
            slow_down(*body, dt);
            body->spin = precessed(*body, dt);
        }
        // A body that may fall asleep in this step gets the contacts that it would have at rest.
        body->motion =
            body->memory->rested >= resting_seconds
                ? Motion{body->pose()}
                : Motion{body->pose(), body->velocity * double{dt}, body->spin * double{dt}};
        // Disturb the bodies near both the old bounds and the new.
        disturb(*body);
        broadphase_.place(*body);
        disturb(*body);
    }
}

bool Dynamics::may_touch(const Collider& body, const Collider& other) const {
    return &other != &body && body.layers.meets(other.layers) &&
           !std::ranges::binary_search(passing_, std::pair{&body, &other});
}

void Dynamics::sort_near() {
    std::ranges::sort(near_, {}, &Collider::rank);
}

void Dynamics::find_near(const Collider& body) {
    near_.clear();
    const Bounds reach = body.bounds.widened(Vec{margin_});
    const auto offer = [&](Collider& other) {
        if (keeps_contacts(body, other) && may_touch(body, other)) {
            near_.push_back(&other);
        }
    };
    int crowd = 0;
    bool is_too_many = false;
    const auto count_and_offer = [&](Collider& other) {
        crowd += 2 * other.solid->outer_radius() >= body.solid->outer_radius() ? 1 : 0;
        is_too_many = crowd > most_in_crowd;
        offer(other);
    };
    broadphase_.each_near(reach, {Role::dynamic}, count_and_offer, is_too_many);
    if (is_too_many) {
        near_.clear();
        crowded_ = crowded_ ? crowded_ : body.actor;
    }
    broadphase_.each_near(reach, {Role::fixed, Role::kinematic}, offer);
}

void Dynamics::find_contacts(Collider& body) {
    find_near(body);
    sort_near();
    // Go downward from the body's own id, so that bodies in a crowd do not all pick the same
    // neighbours.
    std::ranges::rotate(near_, std::ranges::lower_bound(near_, body.id, {}, &Collider::id));
    found_.clear();
    int neighbours = 0;
    for (Collider* other : std::views::reverse(near_)) {
        if (other->is_simulated() && neighbours == most_neighbours) {
            crowded_ = crowded_ ? crowded_ : body.actor;
            continue;
        }
        const std::size_t before = found_.size();
        finder_.find(body, *other, margin_, found_);
        neighbours += other->is_simulated() && found_.size() > before ? 1 : 0;
    }
    BodyMemory& memory = *body.memory;
    if (memory.asleep && are_alike(memory.contacts, found_)) {
        take_impulses(memory.contacts, found_);
    } else {
        carry_impulses(memory.contacts, found_);
        if (memory.asleep) {
            memory.wake();
        }
    }
    memory.contacts.assign(std::move_iterator{found_.begin()}, std::move_iterator{found_.end()});
}

/// An island falls asleep only in a step in which it would not have moved, so its stored contacts
/// match its resting pose.
void Dynamics::advance(const Island& island, float dt) {
    solver_.solve(island, gravity * dt, dt, iterations);
    bool sleeps = true;
    for (const Collider* body : island.bodies) {
        BodyMemory& memory = *body->memory;
        const bool rests =
            is_resting(body->velocity, body->spin) &&
            is_resting(body->motion.travel / double{dt}, body->motion.turn / double{dt});
        sleeps = sleeps && rests && memory.rested >= resting_seconds;
        memory.rested = rests ? std::min(memory.rested + dt, resting_seconds) : 0;
    }
    for (Collider* body : island.bodies) {
        body->memory->asleep = sleeps;
        if (sleeps) {
            body->velocity = body->spin = Vec{0};
            body->motion = {body->pose()};
        } else {
            finish_move(*body);
        }
    }
}

void Dynamics::finish_move(Collider& body) {
    Motion& motion = body.motion;
    if (!std::isfinite(squared(motion.travel) + squared(motion.turn))) {
        motion = {body.pose()};
    }
    near_.clear();
    const bool needs_all = !is_slow(body);
    const auto offer = [&](Collider& other) {
        if (!other.is_simulated() && (needs_all || !other.motion.is_still()) &&
            may_touch(body, other)) {
            near_.push_back(&other);
        }
    };
    body.bounds.add(body.solid->swept(motion));
    broadphase_.each_near(body.bounds, {Role::kinematic}, offer);
    if (needs_all || !near_.empty()) {
        for (const Collider* carrier : near_) {
            body.bounds = body.bounds.along(carrier->motion.travel);
        }
        broadphase_.each_near(body.bounds, {Role::fixed}, [&](Collider& other) {
            if (may_touch(body, other)) {
                near_.push_back(&other);
            }
        });
        sort_near();
        guard_motion(body, near_);
    }
    const glm::dquat turn = rotation_by(motion.turn);
    const Stance& from = body.stance();
    body.set_stance({motion.position_at(1) + (turn * (Vec{from.position} - motion.start.position)),
                     glm::quat{glm::normalize(turn * glm::dquat{from.rotation})}});
    broadphase_.place(body);
}

}  // namespace troupe::physics
