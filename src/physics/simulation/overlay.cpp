#include "simulation/overlay.hpp"

#include "joints/joints.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/feeds.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::physics {
namespace {

btVector3 color_of(const Collider& collider) {
    switch (collider.role) {
    case Role::fixed:
        return {1, 1, 1};
    case Role::trigger:
        return {1, 1, 0};
    case Role::kinematic:
        return {0, 1, 1};
    case Role::dynamic:
        break;
    }
    return collider.is_awake() ? btVector3{0, 1, 0} : btVector3{0, 0, 1};
}

}  // namespace

Overlay::Overlay(World& world, float blend)
    : world_{world}, visuals_{world.subsystem<Visuals>()}, blend_{blend} {}

void Overlay::follow(Actor actor) {
    const glm::mat4 now = ext::drawn_matrix(world_, actor, 1);
    const glm::mat4 drawn = ext::drawn_matrix(world_, actor, blend_);
    shift_ = drawn == now || !std::isnormal(glm::determinant(now)) ? glm::mat4{1}
                                                                   : drawn * glm::inverse(now);
}

void Overlay::drawLine(const btVector3& from, const btVector3& to, const btVector3& color) {
    visuals_.add_line(shift_ * glm::vec4{to_glm(from), 1}, shift_ * glm::vec4{to_glm(to), 1},
                      {color.x(), color.y(), color.z()});
}

void Overlay::draw(const Convex& part, const btVector3& color) {
    const auto outline = [&](const Pose& pose, std::span<const Vec> corners) {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            drawLine(to_bullet(pose * corners[index]),
                     to_bullet(pose * corners[(index + 1) % corners.size()]), color);
        }
    };
    const btVector3 half = to_bullet(part.half);
    const btTransform pose =
        to_bullet(Stance{part.pose.position, glm::quat{glm::quat_cast(part.pose.axes)}});
    switch (part.kind) {
    case Convex::Kind::segment:
        drawCapsule(static_cast<float>(part.radius), half.y(), 1, pose, color);
        break;
    case Convex::Kind::box:
        drawBox(-half, half, pose, color);
        break;
    case Convex::Kind::cylinder:
        drawCylinder(half.x(), half.y(), 1, pose, color);
        break;
    case Convex::Kind::ellipsoid:
        for (int axis = 0; axis < 3; ++axis) {
            const int next = (axis + 1) % 3;
            const btMatrix3x3& axes = pose.getBasis();
            drawArc(pose.getOrigin(), axes.getColumn((axis + 2) % 3), axes.getColumn(axis),
                    half[axis], half[next], 0, SIMD_2_PI, color, false);
        }
        break;
    case Convex::Kind::hull:
        for (const Hull::Facet& facet : part.hull->facets) {
            outline(part.pose, facet.corners);
        }
        break;
    case Convex::Kind::triangle:
        outline(part.pose, part.triangle->corners);
        break;
    }
}

void draw_colliders(World& world, MemberTable& members, Simulation& simulation, float blend) {
    Overlay overlay{world, blend};
    for (const Member& member : members.all()) {
        for (const Collider* collider : {member.collider.get(), member.trigger.get()}) {
            if (collider != nullptr && collider->in_world && collider->actor) {
                overlay.follow(collider->actor);
                collider->solid->each_convex(collider->solid->bounds(), [&](Convex part) {
                    part.pose = collider->pose() * part.pose;
                    overlay.draw(part, color_of(*collider));
                });
            }
        }
    }
    simulation.joints().draw(overlay);
}

}  // namespace troupe::physics
