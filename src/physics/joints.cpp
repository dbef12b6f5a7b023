#include "joints.hpp"

#include "core/assembly.hpp"
#include "overlay.hpp"
#include "spatial/keep_world.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

namespace troupe::physics {
namespace {

using detail::exists;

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

bool moved(const btTransform& now, const btTransform& before) {
    return now.getOrigin() != before.getOrigin() || now.getBasis()[0] != before.getBasis()[0] ||
           now.getBasis()[1] != before.getBasis()[1];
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
    return transform(detail::rotation_of(matrix), matrix[3]);
}

JointFrames Joints::frames_of(const JointRest& rest) const {
    const btTransform other = rest.other.away() ? transform(rest.last_rotation, rest.last_position)
                                                : frame_of(rest.other);
    return {frame_of(rest.body) * transform(rest.rotation, rest.position),
            other * transform(rest.other_rotation, rest.other_position)};
}

void Joints::before_step(float dt) {
    for (auto each = links_.begin(); each != links_.end();) {
        Link& link = each->second;
        Joint* joint = link.actor ? link.actor.get<Joint>() : nullptr;
        if (joint != nullptr && keep_joined(*joint)) {
            hold(link, *joint, dt);
        } else {
            untie(link);
        }
        each = joint == nullptr ? links_.erase(each) : std::next(each);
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
    btTransform here = transform(detail::rotation_of(matrix), matrix[3]);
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
}

void Joints::hold(Link& link, Joint& joint, float dt) {
    Collider* own = simulation_.collider_of(joint.rest_->body);
    Collider* other = simulation_.collider_of(joint.rest_->other);
    const std::array<const Collider*, 2> ends{own, other};
    if (std::exchange(joint.changed_, false) || ends != link.ends) {
        untie(link);
    }
    const bool present = own != nullptr && own->in_world && (other == nullptr || other->in_world);
    if (!present ||
        (own->role != Role::dynamic && (other == nullptr || other->role != Role::dynamic))) {
        return;
    }
    if (!link.tie) {
        link.tie = std::make_unique<Tie>(simulation_.dynamics(), own->rigid,
                                         other != nullptr ? other->rigid : ground_,
                                         other == nullptr || joint.settings().collide);
        link.tie->wake();
        link.ends = ends;
        for (const Collider* end : ends) {
            if (end != nullptr) {
                tied_.emplace(end, &link);
            }
        }
    }
    JointFrames frames = frames_of(*joint.rest_);
    if (moved(frames.own, link.frames.own) || moved(frames.other, link.frames.other)) {
        link.tie->wake();
    }
    // A kinematic end is already where the step will leave it, and the solver adds its velocity.
    for (const auto& [end, frame] : {std::pair{own, &frames.own}, {other, &frames.other}}) {
        if (end != nullptr && end->role == Role::kinematic && end->moved) {
            *frame = end->rigid.getInterpolationWorldTransform() *
                     end->rigid.getWorldTransform().inverseTimes(*frame);
        }
    }
    link.tie->clear();
    apply_rules(joint.settings(), frames, joint.settings().length.value_or(joint.rest_->length),
                *link.tie, dt);
}

void Joints::after_step(float /*dt*/) {
    for (auto& [id, link] : links_) {
        if (Joint& joint = *link.actor.get<Joint>(); joint.rest_) {
            if (detail::is_dormant(joint.rest_->other) && joint.rest_->other) {
                const btTransform last = frame_of(joint.rest_->other);
                joint.rest_->last_position = to_glm(last.getOrigin());
                joint.rest_->last_rotation = to_glm(last.getRotation());
            }
            link.frames = frames_of(*joint.rest_);
            joint.angle_ = angle_of(joint.settings(), link.frames);
            joint.travel_ = travel_of(joint.settings(), link.frames);
        }
    }
}

void Joints::release(Collider& collider) {
    for (auto found = tied_.find(&collider); found != tied_.end(); found = tied_.find(&collider)) {
        untie(*found->second);
    }
}

void Joints::untie(Link& link) {
    if (!link.tie) {
        return;
    }
    link.tie->wake();
    link.tie.reset();
    for (const Collider* end : std::exchange(link.ends, {})) {
        for (auto [each, last] = tied_.equal_range(end); each != last;) {
            each = each->second == &link ? tied_.erase(each) : std::next(each);
        }
    }
}

void Joints::draw(Overlay& overlay) const {
    const btVector3 magenta{1, 0, 1};
    for (const auto& [id, link] : links_) {
        const Joint* joint = link.actor ? link.actor.get<Joint>() : nullptr;
        if (joint == nullptr || !joint->rest_ || !joint->rest_->body) {
            continue;
        }
        const auto& [own, other] = link.frames;
        overlay.follow(joint->rest_->body);
        overlay.drawLine(own.getOrigin(), other.getOrigin(), magenta);
        overlay.drawLine(own.getOrigin(), frame_of(joint->rest_->body).getOrigin(), magenta);
        for (const btVector3& arm : {btVector3{0.5F, 0, 0}, {0, 0.15F, 0}, {0, 0, 0.15F}}) {
            overlay.drawLine(own * arm, own * -arm, magenta);
        }
    }
}

}  // namespace troupe::physics
