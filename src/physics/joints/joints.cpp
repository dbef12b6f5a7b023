#include "joints/joints.hpp"

#include "simulation/overlay.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/feeds.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe::physics {
namespace {

using ext::exists;

Actor nearest_body(Actor actor) {
    while (actor && !actor.has<Body>()) {
        actor = actor.parent();
    }
    return actor;
}

glm::mat4 matrix_of(World& world, Actor actor) {
    return actor ? world.subsystem<Spatial>().world_matrix(actor) : glm::mat4{1};
}

btTransform transform(glm::quat rotation, glm::vec3 position) {
    return btTransform{to_bullet(rotation), to_bullet(position)};
}

Vec turn_of(const Collider* end) {
    return end == nullptr ? Vec{0} : end->motion.turn;
}

}  // namespace

const char* fault_in_ends(const Joint& joint) {
    const Actor body = nearest_body(joint.actor());
    if (!body) {
        return "a Joint needs a Body, on its actor or above it";
    }
    return body == nearest_body(joint.settings().other)
               ? R"(a Joint's "other" must not be its own body)"
               : nullptr;
}

btTransform Joints::frame_of(Actor actor) const {
    if (const Collider* collider = simulation_.collider_of(actor)) {
        return collider->frame();
    }
    const glm::mat4 matrix = matrix_of(simulation_.physics().world(), actor);
    return transform(ext::rotation_of(matrix), matrix[3]);
}

JointFrames Joints::frames_of(const JointRest& rest) const {
    const btTransform other = rest.other.away() ? transform(rest.last_rotation, rest.last_position)
                                                : frame_of(rest.other);
    return {frame_of(rest.body) * transform(rest.rotation, rest.position),
            other * transform(rest.other_rotation, rest.other_position)};
}

/// The host drags such an end after a body that this client holds, so it must not hold that back.
bool Joints::is_left_to_host(const Collider* end) const {
    return end != nullptr && is_dynamic_on_host(simulation_.physics().world(), *end);
}

JointGroup Joints::group_of(Actor body) const {
    std::multimap<Actor, Actor> links;
    for (const auto& [id, actor] : actors_) {
        if (const Joint* joint = actor.get<Joint>(); joint != nullptr && joint->rest_) {
            links.emplace(joint->rest_->body, joint->rest_->other);
            links.emplace(joint->rest_->other, joint->rest_->body);
        }
    }
    JointGroup group{{body}};
    for (std::size_t next = 0; next < group.bodies.size(); ++next) {
        for (auto [link, end] = links.equal_range(group.bodies[next]); link != end; ++link) {
            const Actor other = link->second;
            const Collider* collider = simulation_.collider_of(other);
            if (is_left_to_host(collider)) {
                continue;
            }
            if (collider == nullptr || !collider->is_simulated() || !other.has<Body>()) {
                group.anchored = true;
            } else if (std::ranges::count(group.bodies, other) == 0) {
                group.bodies.push_back(other);
            }
        }
    }
    return group;
}

void Joints::before_step(float dt) {
    std::erase_if(actors_, [](const auto& each) { return !each.second.template has<Joint>(); });
    for (const auto& [id, actor] : actors_) {
        if (Joint& joint = *actor.get<Joint>(); keep_joined(joint)) {
            hold(joint, dt);
        }
    }
}

bool Joints::keep_joined(Joint& joint) {
    std::optional<JointRest>& rest = joint.rest_;
    if (!joint.enabled || joint.released_) {
        rest.reset();
        return false;
    }
    const Actor other = joint.settings().other;
    const Actor body = rest ? rest->body : nearest_body(joint.actor());
    if (const char* fault = rest ? nullptr : fault_in_ends(joint)) {
        joint.world().log(Severity::error, joint.actor().path() + ": " + fault);
        joint.released_ = true;
        return false;
    }
    const bool other_died =
        (other != Actor{} && !exists(other)) || (rest && !rest->to_world && !exists(rest->other));
    if (other_died || !body.has<Body>()) {
        rest.reset();
        joint.released_ = true;
        joint.actor().send(JointReleased{});
    } else if (!rest && !other.away() && !joint.dormant()) {
        join(joint, body);
    }
    return rest.has_value();
}

void Joints::join(Joint& joint, Actor body) {
    const JointSettings& settings = joint.settings();
    const glm::mat4 matrix = matrix_of(joint.world(), joint.actor());
    btTransform here = transform(ext::rotation_of(matrix), matrix[3]);
    if (settings.kind != JointKind::custom) {
        here *= btTransform{shortestArcQuat({1, 0, 0}, unit_axis(settings)).normalized()};
    }
    btTransform there = here;
    if (settings.kind == JointKind::spring) {
        there.setOrigin(to_bullet(glm::vec3{matrix_of(joint.world(), settings.other) *
                                            glm::vec4{settings.other_anchor, 1}}));
    }
    const Actor whole = nearest_body(settings.other);
    const Actor other = whole ? whole : settings.other;
    const btTransform near = frame_of(body).inverseTimes(here);
    const btTransform far = frame_of(other).inverseTimes(there);
    const float length = here.getOrigin().distance(there.getOrigin());
    if (!std::isfinite(near.getOrigin().length2() + far.getOrigin().length2() + length)) {
        return;
    }
    joint.rest_ = JointRest{.body = body,
                            .position = to_glm(near.getOrigin()),
                            .rotation = to_glm(near.getRotation()),
                            .other = other,
                            .to_world = !other,
                            .other_position = to_glm(far.getOrigin()),
                            .other_rotation = to_glm(far.getRotation()),
                            .length = length};
    joint.changed_ = true;
    joint.angle_ = 0;
}

void Joints::hold(Joint& joint, float dt) {
    JointRest& rest = *joint.rest_;
    const JointSettings& settings = joint.settings();
    Collider* own = simulation_.collider_of(rest.body);
    Collider* other = simulation_.collider_of(rest.other);
    const bool present = own != nullptr && own->in_world && (other == nullptr || other->in_world);
    if (!present || (!own->is_simulated() && (other == nullptr || !other->is_simulated()))) {
        return;
    }
    if (other != nullptr &&
        ((own->held && is_left_to_host(other)) || (other->held && is_left_to_host(own)))) {
        return;
    }
    Constraint& constraint =
        simulation_.dynamics().add({*own, other, settings.collide, &rest.impulses});
    JointFrames frames = frames_of(rest);
    if (joint.changed_ || to_glm(frames.own) != rest.own_end ||
        to_glm(frames.other) != rest.other_end) {
        constraint.wake();
    }
    if (const auto found =
            std::exchange(joint.changed_, false) ? contradiction_in(settings) : std::nullopt) {
        joint.world().log(Severity::error, joint.actor().path() + ": " + found->text);
    }
    // A kinematic end is already where the step will leave it, and the solver adds its velocity.
    for (const auto& [end, frame] : {std::pair{own, &frames.own}, {other, &frames.other}}) {
        if (end != nullptr && !end->is_simulated() && !end->motion.is_still()) {
            const Pose back = end->motion.start * end->pose().inverse();
            *frame =
                to_bullet(Stance{back.position, glm::quat{glm::quat_cast(back.axes)}}) * *frame;
        }
    }
    apply_rules(settings, frames, settings.length.value_or(rest.length),
                angle_of(settings, frames, joint.angle_), constraint, dt);
}

void Joints::after_step() {
    for (const auto& [id, actor] : actors_) {
        Joint& joint = *actor.get<Joint>();
        if (!joint.rest_) {
            continue;
        }
        JointRest& rest = *joint.rest_;
        if (rest.other) {
            const Stance last = to_glm(frame_of(rest.other));
            rest.last_position = last.position;
            rest.last_rotation = last.rotation;
        }
        if (joint.dormant() && ext::is_dormant(rest.body) &&
            (rest.to_world || ext::is_dormant(rest.other))) {
            continue;
        }
        const JointFrames frames = frames_of(rest);
        rest.own_end = to_glm(frames.own);
        rest.other_end = to_glm(frames.other);
        // A fast hinge goes more than half a turn in a step, so the poses alone do not tell its
        // angle.
        const Vec turn = turn_of(simulation_.collider_of(rest.body)) -
                         turn_of(simulation_.collider_of(rest.other));
        const double turned = glm::dot(turn, Vec{to_glm(frames.other.getBasis().getColumn(0))});
        joint.angle_ = angle_of(joint.settings(), frames, joint.angle_ + glm::degrees(turned));
        joint.travel_ = travel_of(joint.settings(), frames);
    }
}

void Joints::draw(Overlay& overlay) const {
    const btVector3 magenta{1, 0, 1};
    for (const auto& [id, actor] : actors_) {
        const Joint* joint = actor ? actor.get<Joint>() : nullptr;
        if (joint == nullptr || !joint->rest_ || !joint->rest_->body) {
            continue;
        }
        const btTransform own = to_bullet(joint->rest_->own_end);
        const btTransform other = to_bullet(joint->rest_->other_end);
        overlay.follow(joint->rest_->body);
        overlay.drawLine(own.getOrigin(), other.getOrigin(), magenta);
        overlay.drawLine(own.getOrigin(), frame_of(joint->rest_->body).getOrigin(), magenta);
        for (const btVector3& arm : {btVector3{0.5F, 0, 0}, {0, 0.15F, 0}, {0, 0, 0.15F}}) {
            overlay.drawLine(own * arm, own * -arm, magenta);
        }
    }
}

}  // namespace troupe::physics
