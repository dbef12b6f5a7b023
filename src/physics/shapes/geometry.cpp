#include "shapes/geometry.hpp"

#include "collision/separation.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// How close a search for a surface tries to get, in metres.
constexpr double tolerance = 1e-4;
constexpr int most_advances = 32;

/// A `Path`, in some shape's own space.
struct LocalPath {
    Vec from{0};
    Vec direction{0};
    double length = 0;
    Vec half{0};

    [[nodiscard]] Vec at(double along) const { return from + (direction * along); }
};

/// The interval of a path that is inside a box, and the axis of the face through which it enters.
struct Span {
    double in = 0;
    double out = 0;
    /// Empty if it starts inside.
    std::optional<int> axis{};
};

LocalPath local_path_of(const Path& path, double reach = 0, const Pose& pose = {}) {
    const Vec half = Vec{to_glm(path.half)} + reach;
    return {(Vec{to_glm(path.from)} - pose.position) * pose.axes,
            Vec{to_glm(path.direction)} * pose.axes, path.length,
            Bounds{-half, half}.at({Vec{0}, glm::transpose(pose.axes)}).high};
}

std::optional<Span> span_in(const LocalPath& local_path, const Bounds& bounds) {
    Span span{.out = local_path.length};
    for (int axis = 0; axis < 3; ++axis) {
        const double below = bounds.low[axis] - local_path.half[axis] - local_path.from[axis];
        const double above = bounds.high[axis] + local_path.half[axis] - local_path.from[axis];
        const double rate = local_path.direction[axis];
        if (rate == 0) {
            if (below > 0 || above < 0) {
                return std::nullopt;
            }
            continue;
        }
        if (const double in = (rate > 0 ? below : above) / rate; in >= span.in) {
            span.in = in;
            span.axis = axis;
        }
        span.out = std::min(span.out, (rate > 0 ? above : below) / rate);
    }
    return span.in <= span.out ? std::optional{span} : std::nullopt;
}

Convex in_world(Convex part, const Collider& collider) {
    part.pose = collider.pose() * part.pose;
    return part;
}

/// Visits each convex part that the path comes within `reach` of, with the distance along the path
/// at which it does.
void each_convex(const Collider& collider, const Path& path, double reach, const auto& visit) {
    const LocalPath local_path = local_path_of(path, reach, collider.pose());
    const std::optional<Span> span = span_in(local_path, collider.solid->bounds());
    if (!span) {
        return;
    }
    const Bounds region = Bounds{local_path.at(span->in), local_path.at(span->in)}
                              .widened(local_path.half)
                              .along(local_path.direction * (span->out - span->in));
    collider.solid->each_convex(region, [&](const Convex& part) {
        if (const std::optional<Span> near = span_in(local_path, part.bounds())) {
            visit(in_world(part, collider), near->in);
        }
    });
}

SurfaceHit meeting_at(const Collider& collider, double distance, const Vec& point,
                      const Vec& normal) {
    return {&collider, static_cast<float>(distance), to_bullet(point), to_bullet(normal)};
}

/// Conservative advancement: both shapes are convex, so the mover can always advance to the plane
/// that separates them. It starts at `along`, and the result's `gap` is the distance that it
/// reached.
std::optional<Separation> advance(Convex mover, const LocalPath& local_path, double skin,
                                  const Convex& other, double along) {
    const Vec start = mover.pose.position;
    std::optional<Separation> last;
    for (int count = 0; count < most_advances; ++count) {
        mover.pose.position = start + (local_path.direction * along);
        last = separation(mover, other);
        const double closing = -glm::dot(local_path.direction, last->normal);
        const double spare = std::max(last->gap - (skin * 0.9), skin > 0 ? tolerance : 0);
        if (closing <= 0 || closing * (local_path.length - along) < spare) {
            return std::nullopt;
        }
        if (last->gap <= skin + std::max(tolerance, skin / 20)) {
            break;
        }
        along += (last->gap - skin) / closing;
    }
    last->gap = along;
    return last;
}

/// The normal where a ray enters a part, and the distance along the ray.
using Entry = std::optional<std::pair<Vec, double>>;

Entry enter_box(const Path& ray, const Convex& box) {
    const LocalPath local_path = local_path_of(ray, 0, box.pose);
    const std::optional<Span> span = span_in(local_path, {-box.half, box.half});
    if (!span || !span->axis) {
        return std::nullopt;
    }
    const Vec face = box.pose.axes[*span->axis];
    return std::pair{local_path.direction[*span->axis] > 0 ? -face : face, span->in};
}

Entry enter_mesh(const Path& ray, const TriangleMesh& mesh, const Pose& pose, const Span& span) {
    const LocalPath local_path = local_path_of(ray, 0, pose);
    const Entry hit = mesh.cast(local_path.at(span.in), local_path.at(span.out));
    return hit ? Entry{{pose.axes * hit->first, std::lerp(span.in, span.out, hit->second)}} : hit;
}

Entry enter_convex(const Path& ray, const Convex& convex, const Span& span) {
    const LocalPath local_path = local_path_of(ray);
    const Convex point{.pose = {local_path.from}};
    if (span.in == 0 && separation(point, convex).gap < 0) {
        return std::nullopt;
    }
    const std::optional<Separation> met = advance(point, local_path, 0, convex, span.in);
    return met ? Entry{{met->normal, met->gap}} : std::nullopt;
}

}  // namespace

SweptShape::SweptShape(const Solid& solid, const Stance& start, const btVector3& direction,
                       float length)
    : shape{solid.parts().front().convex}, path{.direction = direction, .length = length} {
    shape.pose = solid.pose_at(start) * shape.pose;
    path.from = to_bullet(shape.pose.position);
    path.half = to_bullet(shape.bounds().high - shape.pose.position);
}

std::vector<const Collider*> colliders_along(const Dynamics& dynamics, const Path& path,
                                             Role first) {
    const LocalPath wide = local_path_of(path, 0.05);
    std::vector<const Collider*> found;
    for (const BoundsTree& tree :
         std::span{dynamics.broadphase().trees()}.subspan(static_cast<std::size_t>(first))) {
        tree.search(
            [&wide](const btDbvtVolume& box) {
                return span_in(wide, {to_glm(box.Mins()), to_glm(box.Maxs())}).has_value();
            },
            [&](const Collider& collider) {
                if (collider.actor && span_in(wide, collider.solid->swept({collider.pose()}))) {
                    found.push_back(&collider);
                }
            });
    }
    std::ranges::sort(found, {}, &Collider::rank);
    return found;
}

std::optional<SurfaceHit> enter(const Path& ray, const Collider& collider) {
    const LocalPath near = local_path_of(ray, 0.01, collider.pose());
    Entry first;
    for (const Solid::Part& part : collider.solid->parts()) {
        const std::optional<Span> span = span_in(near, part.bounds);
        if (!span) {
            continue;
        }
        const Convex convex = in_world(part.convex, collider);
        const Entry entry = part.mesh ? enter_mesh(ray, *part.mesh, convex.pose, *span)
                            : convex.kind == Convex::Kind::box ? enter_box(ray, convex)
                                                               : enter_convex(ray, convex, *span);
        first = entry && (!first || entry->second < first->second) ? entry : first;
    }
    if (!first) {
        return std::nullopt;
    }
    return meeting_at(collider, first->second, local_path_of(ray).at(first->second), first->first);
}

void sweep_against(const SweptShape& mover, float skin, const Collider& collider,
                   std::vector<SurfaceHit>& surface_hits) {
    each_convex(collider, mover.path, (2 * skin) + 0.01, [&](const Convex& convex, double beyond) {
        if (const auto met =
                advance(mover.shape, local_path_of(mover.path), skin, convex, beyond)) {
            surface_hits.push_back(meeting_at(collider, met->gap, met->point, met->normal));
        }
    });
}

std::optional<SurfaceHit> nearest(const SweptShape& mover, float reach, const Collider& collider) {
    std::optional<SurfaceHit> found;
    each_convex(collider, mover.path, reach, [&](const Convex& convex, double /*beyond*/) {
        const double enough = found ? found->distance : reach;
        if (const Separation apart = separation(mover.shape, convex, enough); apart.gap < enough) {
            found = meeting_at(collider, apart.gap, apart.point, apart.normal);
        }
    });
    return found;
}

}  // namespace troupe::physics
