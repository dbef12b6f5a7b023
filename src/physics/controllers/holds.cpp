#include "controllers/holds.hpp"

#include "dynamics/guard.hpp"
#include "joints/joints.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/sharing.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// A hand pulls with its whole strength when it is this many metres from its point.
constexpr double full_stretch = 0.02;
/// A body is light if the hands can give it this acceleration, in metres per second squared.
constexpr double light_acceleration = 100;
/// The share of their strength that hands have left to move the heaviest body that they can lift.
constexpr double least_spare = 0.2;
/// The hand's torque is its force times this many metres. On an anchored body it is less, so that a
/// stiff wrist does not hold a door shut.
constexpr double free_lever = 0.15;
constexpr double anchored_lever = 0.03;
/// A body keeps up if it is within this many metres, and radians, of where it should be.
constexpr double near_enough = 0.005;
constexpr double straight_enough = 0.03;

Vec limited(const Vec& vector, double most) {
    const double length = glm::length(vector);
    return length > most ? vector * (most / length) : vector;
}

/// The speed that closes a gap in one step, or else the fastest from which half of `acceleration`
/// can still brake in time.
Vec closing(const Vec& gap, double acceleration, double dt) {
    return limited(gap / dt, std::sqrt(acceleration * glm::length(gap)));
}

Vec point_on(const Stance& stance, glm::vec3 point) {
    return Vec{stance.position} + (glm::dquat{stance.rotation} * Vec{point});
}

/// Adds three rows of the spring, which aim at `wanted` with an impulse of about `most` at most.
void add_spring(Constraint& constraint, const std::optional<btVector3>& point, const Vec& wanted,
                const Vec& now, const Vec& correction, double most, double full_speed) {
    const double speed =
        std::max({full_speed, glm::distance(wanted, now), glm::length(correction)});
    for (int axis = 0; axis < 3; ++axis) {
        btVector3 way{0, 0, 0};
        way[axis] = 1;
        constraint.drive_softly({way, point}, wanted[axis], speed / most);
    }
}

}  // namespace

void Holds::before_step(float dt) {
    const auto* hands = ext::find<ext::Hands>(simulation_.physics().world(), ext::Start::no);
    for (const Actor object : hands == nullptr ? std::vector<Actor>{} : hands->guided()) {
        Collider* collider = simulation_.collider_of(object);
        if (collider == nullptr || collider->body == nullptr || collider->frozen) {
            continue;
        }
        const std::optional<ext::Hold> hold = hands->hold_of(object);
        if (hold && collider->is_simulated()) {
            pull(*collider, *hold, dt);
        } else if (hold && collider->body->carried_) {
            // A client's body is disabled until it is grabbed, and so has missed `Unsocketed`.
            collider->body->carry(object, false);
        } else if (!collider->is_simulated()) {
            pass_carriers(*collider);
        }
    }
}

void Holds::pull(Collider& collider, const ext::Hold& hold, float dt) {
    const Stance target{hold.position, hold.rotation};
    std::optional<HeldMemory>& memory = collider.body->held_;
    const Stance last = memory ? memory->target : collider.stance();
    const double mass = collider.body_settings.mass;
    const bool anchored = is_anchored(collider.actor);
    const bool is_light = this->is_light(collider, hold);
    memory = {target, is_light};
    collider.held = true;
    collider.wake();
    for (const Collider* other : passed_by(collider, hold)) {
        simulation_.dynamics().ignore_pair(collider, *other);
    }

    const Solid& solid = *collider.solid;
    const Motion move = Motion::between(solid.pose_at(last), solid.pose_at(target));
    const Vec point = point_on(collider.stance(), hold.point);
    const Vec arm = point - collider.pose().position;
    const double lever = anchored ? anchored_lever : free_lever;
    const glm::dmat3& inertia = solid.inertia();
    const double moment =
        mass * (std::max({inertia[0][0], inertia[1][1], inertia[2][2]}) + squared(arm));
    // The hands bear the weight first, if they can, so that the body does not sag.
    const Vec fall{simulation_.dynamics().gravity * dt};
    const double weight = mass * glm::length(fall) / dt;
    const bool is_borne = !anchored && weight <= hold.strength;
    const double force =
        is_borne ? std::max(hold.strength - weight, hold.strength * least_spare) : hold.strength;
    // A light body is given its speed outright, so it needs no room to brake.
    const double haste = is_light ? 10 : 1;
    const Vec shift = closing(point_on(last, hold.point) - point, haste * force / mass, dt);
    const Vec twist = closing(Motion::between(collider.pose(), move.start).turn,
                              haste * force * lever / moment, dt);
    const Vec spin = (move.turn / double{dt}) + twist;
    Vec velocity =
        ((point_on(target, hold.point) - point_on(last, hold.point)) / double{dt}) + shift;
    const double most = force * dt;
    if (is_light) {
        const Vec moving = (move.travel / double{dt}) - glm::cross(twist, arm);
        velocity = moving + shift + glm::cross(spin, arm);
        collider.velocity = within_top_speed(moving + limited(shift, most / mass));
        collider.spin = within_top_speed(spin);
    }
    Constraint& constraint = simulation_.dynamics().add({collider, nullptr, true});
    add_spring(constraint, to_bullet(glm::vec3{point}), within_top_speed(velocity),
               collider.velocity_at(point), shift, most, full_stretch / dt);
    add_spring(constraint, std::nullopt, within_top_speed(spin), collider.spin, twist, most * lever,
               full_stretch / lever / dt);
    collider.velocity -= is_borne ? fall : Vec{0};
}

bool Holds::is_light(const Collider& collider, const ext::Hold& hold) const {
    return hold.strength >= collider.body_settings.mass * light_acceleration &&
           !is_anchored(collider.actor);
}

std::vector<const Collider*> Holds::passed_by(const Collider& collider,
                                              const ext::Hold& hold) const {
    const World& world = simulation_.physics().world();
    std::vector<const Collider*> passed;
    // These would push the body that moves them, or the hand's own shape would push it away.
    for (const Actor top : {hold.player, collider.actor}) {
        for (const Actor actor : ext::subtree_of(top)) {
            const Collider* other = simulation_.collider_of(actor);
            if (other != nullptr && !other->is_simulated()) {
                passed.push_back(other);
            }
        }
    }
    // The host pushes these aside, where this client could only be stopped by them.
    for (const Collider* other : simulation_.colliders().movers()) {
        if (is_dynamic_on_host(world, *other)) {
            passed.push_back(other);
        }
    }
    return passed;
}

double Holds::clear_share(Collider& collider, const Motion& motion, const ext::Hold& hold) const {
    simulation_.colliders().list_movers();
    const std::vector<const Collider*> passed = passed_by(collider, hold);
    std::vector<Collider*> obstacles;
    simulation_.dynamics().broadphase().each_near(
        collider.solid->swept(motion), {Role::fixed, Role::kinematic}, [&](Collider& other) {
            const bool is_own =
                ext::is_within(other.actor, hold.player) ||
                interaction::holder_of(other.actor) == interaction::holder_of(collider.actor);
            if (!is_own && collider.layers.meets(other.layers) &&
                std::ranges::count(passed, &other) == 0) {
                obstacles.push_back(&other);
            }
        });
    return share_before_impact(collider, motion, obstacles);
}

/// A kinematic body would push the body that carries it, without end.
void Holds::pass_carriers(const Collider& collider) {
    // Reparenting can form a cycle of sockets, so the walk is bounded.
    int sockets_left = 64;
    for (Actor above = collider.actor; above && sockets_left > 0;) {
        const auto* part = above.get<Grabbable>();
        const Actor socket = part == nullptr ? Actor{} : part->socket();
        sockets_left -= socket ? 1 : 0;
        above = socket ? socket : above.parent();
        if (const Collider* carrier = simulation_.collider_of(above);
            carrier != nullptr && carrier->is_simulated()) {
            simulation_.dynamics().ignore_pair(collider, *carrier);
        }
    }
}

bool Holds::is_dynamic(Actor object) const {
    const auto* body = object.get<Body>();
    return body != nullptr && body->enabled && !body->settings().kinematic &&
           simulation_.physics().enabled && !ext::is_mechanism(object);
}

bool Holds::is_anchored(Actor object) const {
    return simulation_.joints().group_of(object).anchored;
}

bool Holds::keeps_up(Actor object) const {
    const Body& body = *object.get<Body>();
    if (!body.held_ || !body.memory_.frame) {
        return false;
    }
    const Stance& now = *body.memory_.frame;
    const Stance& target = body.held_->target;
    return body.held_->is_light && glm::distance(now.position, target.position) < near_enough &&
           std::abs(glm::dot(now.rotation, target.rotation)) > std::cos(straight_enough / 2);
}

void Holds::jump(Actor object, const glm::mat4& by, glm::vec3 head) {
    simulation_.sync();
    const JointGroup group = simulation_.joints().group_of(object);
    std::optional<HeldMemory>& memory = object.get<Body>()->held_;
    if (group.anchored) {
        memory.reset();
        return;
    }
    const glm::quat turn = glm::quat_cast(glm::mat3{by});
    const auto moved = [&](const Stance& stance) {
        return Stance{by * glm::vec4{stance.position, 1}, glm::normalize(turn * stance.rotation)};
    };
    if (memory) {
        memory->target = moved(memory->target);
    }
    glm::vec3 short_by{0};
    Collider* collider = simulation_.collider_of(object);
    const std::optional<ext::Hold> hold =
        ext::find<ext::Hands>(simulation_.physics().world())->hold_of(object);
    if (collider != nullptr && collider->is_simulated() && hold) {
        const Pose end = collider->solid->pose_at(moved(collider->stance()));
        const Motion out{{head, end.axes}, end.position - Vec{head}};
        short_by = out.travel * (1 - clear_share(*collider, out, *hold));
    }
    std::multimap<std::uint32_t, Actor> by_depth;
    for (const Actor actor : group.bodies) {
        by_depth.emplace(ext::depth_of(actor), actor);
    }
    for (const auto& [depth, actor] : by_depth) {
        Body& body = *actor.get<Body>();
        if (const std::optional<Stance> frame = body.memory_.frame) {
            actor.get<Hierarchy>()->set_world_position(moved(*frame).position - short_by);
            actor.get<Hierarchy>()->set_world_rotation(moved(*frame).rotation);
            body.velocity_ = turn * body.velocity_;
            body.angular_velocity_ = turn * body.angular_velocity_;
        }
    }
}

std::optional<XrMotion> Holds::finish(Actor object, const ext::Hold& hold) {
    simulation_.sync();
    Collider* collider = simulation_.collider_of(object);
    if (collider == nullptr || !collider->is_simulated()) {
        return std::nullopt;
    }
    const Stance from = collider->stance();
    const Vec origin = Vec{from.position} - collider->pose().position;
    if (const Body& body = *collider->body; !is_light(*collider, hold)) {
        return XrMotion{.linear_velocity =
                            body.velocity_ + glm::cross(body.angular_velocity_, glm::vec3{origin}),
                        .angular_velocity = body.angular_velocity_};
    }
    const Motion motion =
        Motion::between(collider->pose(), collider->solid->pose_at({hold.position, hold.rotation}));
    const double share = clear_share(*collider, motion, hold);
    const glm::dquat turn = rotation_by(motion.turn * share);
    collider->place->set_world_position(motion.position_at(share) + (turn * origin));
    collider->place->set_world_rotation(glm::quat{turn} * from.rotation);
    return std::nullopt;
}

void Holds::refresh(Actor object) {
    if (auto* body = object.get<Body>()) {
        body->remake();
    }
}

}  // namespace troupe::physics
