#include "geometry.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

#include <algorithm>
#include <functional>

namespace troupe::physics {
namespace {

/// In metres: as near as a search for a surface tries to get.
constexpr float tolerance = 1e-4F;
constexpr int most_advances = 32;

struct Bounds {
    btVector3 low;
    btVector3 high;
};

/// The part of a path that is in a box, and the axis of the face by which it comes in.
struct Span {
    float in = 0;
    float out = 0;
    /// Empty if it starts inside.
    std::optional<int> axis{};
};

Bounds bounds_of(const btCollisionShape& shape, const btTransform& pose) {
    Bounds bounds;
    shape.getAabb(pose, bounds.low, bounds.high);
    return bounds;
}

std::optional<Span> span_in(const Path& path, const Bounds& bounds) {
    Span span{.out = path.length};
    for (int axis = 0; axis < 3; ++axis) {
        const float below = bounds.low[axis] - path.half[axis] - path.from[axis];
        const float above = bounds.high[axis] + path.half[axis] - path.from[axis];
        const float rate = path.way[axis];
        if (rate == 0) {
            if (below > 0 || above < 0) {
                return std::nullopt;
            }
            continue;
        }
        if (const float in = (rate > 0 ? below : above) / rate; in >= span.in) {
            span.in = in;
            span.axis = axis;
        }
        span.out = std::min(span.out, (rate > 0 ? above : below) / rate);
    }
    return span.in <= span.out ? std::optional{span} : std::nullopt;
}

Path widened(Path path, float reach) {
    path.half += btVector3{reach, reach, reach};
    return path;
}

Path seen_from(const btTransform& pose, const Path& path) {
    return {pose.invXform(path.from), path.way * pose.getBasis(), path.length,
            path.half * pose.getBasis().absolute()};
}

Bounds swept(const Path& path, const Span& span) {
    Bounds bounds{path.from + path.way * span.in, path.from + path.way * span.in};
    bounds.low.setMin(path.from + path.way * span.out);
    bounds.high.setMax(path.from + path.way * span.out);
    return {bounds.low - path.half, bounds.high + path.half};
}

/// Visits what a compound is made of, or else the shape itself, if the path comes near it.
void each_part(const Collider& collider, const Path& path, const auto& visit) {
    const auto offer = [&](const btCollisionShape& shape, const btTransform& pose) {
        if (shape.getShapeType() == EMPTY_SHAPE_PROXYTYPE) {
            return;
        }
        if (const std::optional<Span> span = span_in(path, bounds_of(shape, pose))) {
            visit(shape, pose, *span);
        }
    };
    const btCollisionShape& whole = *collider.rigid.getCollisionShape();
    if (!whole.isCompound()) {
        offer(whole, collider.rigid.getWorldTransform());
        return;
    }
    const auto& compound = static_cast<const btCompoundShape&>(whole);
    for (int index = 0; index < compound.getNumChildShapes(); ++index) {
        offer(*compound.getChildShape(index),
              collider.rigid.getWorldTransform() * compound.getChildTransform(index));
    }
}

/// A convex shape, and how far a path goes before it can be near it.
struct Convex {
    const btConvexShape& shape;
    btTransform pose;
    float beyond = 0;
};

struct Triangles : btTriangleCallback {
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        btTriangleShape triangle{corners[0], corners[1], corners[2]};
        triangle.setMargin(0);
        visit(triangle);
    }

    std::function<void(const btConvexShape&)> visit;
};

/// A box is cut down to what is near the path, since distances to a vast one are coarse.
void each_convex(const Collider& collider, const Path& path, const auto& visit) {
    each_part(collider, path, [&](const btCollisionShape& shape, btTransform pose, Span span) {
        const Path local = seen_from(pose, path);
        if (shape.isConcave()) {
            Triangles triangles;
            triangles.visit = [&](const btConvexShape& triangle) {
                if (const auto near =
                        span_in(local, bounds_of(triangle, btTransform::getIdentity()))) {
                    visit(Convex{triangle, pose, near->in});
                }
            };
            const Bounds region = swept(local, span);
            static_cast<const btConcaveShape&>(shape).processAllTriangles(&triangles, region.low,
                                                                          region.high);
        } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
            const btVector3 half = static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin();
            if (const std::optional<Span> near = span_in(local, {-half, half})) {
                Bounds region = swept(widened(local, 1 + local.half.length()), *near);
                region.low.setMax(-half);
                region.high.setMin(half);
                btBoxShape box{(region.high - region.low) / 2};
                box.setMargin(0);
                pose.setOrigin(pose * ((region.high + region.low) / 2));
                visit(Convex{box, pose, near->in});
            }
        } else {
            visit(Convex{static_cast<const btConvexShape&>(shape), pose, span.in});
        }
    });
}

std::optional<Meeting> gap(const btConvexShape& shape, const btTransform& pose,
                           const Convex& other) {
    btVoronoiSimplexSolver simplex;
    simplex.setEqualVertexThreshold(0);
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector detector{&shape, &other.shape, &simplex, &depth};
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = pose;
    input.m_transformB = other.pose;
    btPointCollector result;
    detector.getClosestPoints(input, result, nullptr);
    if (!result.m_hasResult || !is_finite(to_glm(result.m_normalOnBInWorld * result.m_distance))) {
        return std::nullopt;
    }
    return Meeting{nullptr, result.m_distance, result.m_pointInWorld, result.m_normalOnBInWorld};
}

/// Both are convex, so the mover can always go as far as the plane that lies between them.
std::optional<Meeting> advance(const Mover& mover, float skin, const Convex& other) {
    const Path& path = mover.path;
    btTransform pose = mover.pose;
    std::optional<Meeting> last;
    float along = other.beyond;
    for (int count = 0; count < most_advances; ++count) {
        pose.setOrigin(path.from + path.way * along);
        const std::optional<Meeting> now = gap(mover.shape, pose, other);
        if (!now) {
            break;
        }
        const float closing = -path.way.dot(now->normal);
        const float spare = std::max(now->distance - (skin * 0.9F), skin > 0 ? tolerance : 0);
        if (closing <= 0 || closing * (path.length - along) < spare) {
            return std::nullopt;
        }
        last = now;
        if (now->distance <= skin + std::max(tolerance, skin / 20)) {
            break;
        }
        along += (now->distance - skin) / closing;
    }
    if (last) {
        last->distance = along;
    }
    return last;
}

std::optional<Meeting> enter_box(const Path& ray, const btBoxShape& box, const btTransform& pose) {
    const Path local = seen_from(pose, ray);
    const btVector3 half = box.getHalfExtentsWithMargin();
    const std::optional<Span> span = span_in(local, {-half, half});
    if (!span || !span->axis) {
        return std::nullopt;
    }
    const btVector3 face = pose.getBasis().getColumn(*span->axis);
    return Meeting{.distance = span->in, .normal = local.way[*span->axis] > 0 ? -face : face};
}

std::optional<Meeting> enter_mesh(const Path& ray, const Collider& collider,
                                  const btCollisionShape& mesh, const btTransform& pose,
                                  const Span& span) {
    const btTransform from{btQuaternion::getIdentity(), ray.from + ray.way * span.in};
    const btTransform to{btQuaternion::getIdentity(), ray.from + ray.way * span.out};
    btCollisionWorld::ClosestRayResultCallback result{from.getOrigin(), to.getOrigin()};
    btCollisionWorld::rayTestSingle(from, to, const_cast<btRigidBody*>(&collider.rigid), &mesh,
                                    pose, result);
    if (!result.hasHit()) {
        return std::nullopt;
    }
    return Meeting{.distance = std::lerp(span.in, span.out, result.m_closestHitFraction),
                   .normal = result.m_hitNormalWorld.normalized()};
}

/// It stops a little short, where the normal is still well defined, and goes on to that plane.
std::optional<Meeting> enter_convex(const Path& ray, const Convex& convex) {
    constexpr float short_by = 5e-4F;
    const btSphereShape point{0};
    btTransform pose = btTransform::getIdentity();
    std::optional<Meeting> found;
    float along = convex.beyond;
    for (int count = 0; count < most_advances; ++count) {
        pose.setOrigin(ray.from + ray.way * along);
        const std::optional<Meeting> now = gap(point, pose, convex);
        if (!now || (along == 0 && now->distance < 0)) {
            break;
        }
        const float closing = -ray.way.dot(now->normal);
        if (closing <= 0 || now->distance > closing * (ray.length - along)) {
            return std::nullopt;
        }
        found = Meeting{.distance = std::max(along + (now->distance / closing), 0.0F),
                        .normal = now->normal};
        if (now->distance <= short_by + tolerance) {
            break;
        }
        along += (now->distance - short_by) / closing;
    }
    return found;
}

}  // namespace

Mover::Mover(const btConvexShape& convex, const btTransform& start, const btVector3& way,
             float length)
    : shape{convex}, pose{start}, path{start.getOrigin(), way, length} {
    path.half = bounds_of(convex, btTransform{start.getBasis()}).high;
}

std::vector<const Collider*> colliders_along(const Dynamics& dynamics, const Path& path) {
    std::vector<const Collider*> found;
    std::vector<const btDbvtNode*> stack{dynamics.broadphase.m_sets[0].m_root,
                                         dynamics.broadphase.m_sets[1].m_root};
    const Path wide = widened(path, 0.05F);
    while (!stack.empty()) {
        const btDbvtNode* node = stack.back();
        stack.pop_back();
        if (node == nullptr || !span_in(wide, {node->volume.Mins(), node->volume.Maxs()})) {
            continue;
        }
        if (node->isinternal()) {
            stack.insert(stack.end(), {node->childs[0], node->childs[1]});
            continue;
        }
        const void* object = static_cast<const btDbvtProxy*>(node->data)->m_clientObject;
        const Collider* collider = Collider::of(*static_cast<const btCollisionObject*>(object));
        if (collider != nullptr && collider->actor) {
            found.push_back(collider);
        }
    }
    std::ranges::stable_sort(found, {}, &Collider::id);
    return found;
}

std::optional<Meeting> enter(const Path& ray, const Collider& collider) {
    std::optional<Meeting> first;
    each_part(collider, widened(ray, 0.01F),
              [&](const btCollisionShape& shape, const btTransform& pose, const Span& span) {
                  std::optional<Meeting> entry;
                  if (shape.isConcave()) {
                      entry = enter_mesh(ray, collider, shape, pose, span);
                  } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
                      entry = enter_box(ray, static_cast<const btBoxShape&>(shape), pose);
                  } else {
                      entry = enter_convex(
                          ray, {static_cast<const btConvexShape&>(shape), pose, span.in});
                  }
                  if (entry && (!first || entry->distance < first->distance)) {
                      first = {&collider, entry->distance, ray.from + ray.way * entry->distance,
                               entry->normal};
                  }
              });
    return first;
}

void run_into(const Mover& mover, float skin, const Collider& collider,
              std::vector<Meeting>& meetings) {
    each_convex(collider, widened(mover.path, (2 * skin) + 0.01F), [&](const Convex& convex) {
        if (const std::optional<Meeting> meeting = advance(mover, skin, convex)) {
            meetings.emplace_back(*meeting).collider = &collider;
        }
    });
}

std::optional<Meeting> nearest(const Mover& mover, float reach, const Collider& collider) {
    std::optional<Meeting> found;
    each_convex(collider, widened(mover.path, reach), [&](const Convex& convex) {
        const std::optional<Meeting> meeting = gap(mover.shape, mover.pose, convex);
        if (meeting && meeting->distance < (found ? found->distance : reach)) {
            found = meeting;
            found->collider = &collider;
        }
    });
    return found;
}

bool is_within(Actor actor, Actor top) {
    if (!top || actor.lane() != top.lane()) {
        return false;
    }
    while (actor && actor != top) {
        actor = actor.parent();
    }
    return actor == top;
}

}  // namespace troupe::physics
