#include "collision/separation.hpp"

#include <troupe/core/compiler.hpp>

#include "collision/gjk.hpp"
#include "simulation/bullet.hpp"

// This header copies a member that it never sets or reads.
TROUPE_BEGIN_NOISY_HEADER
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa3.h>
TROUPE_END_NOISY_HEADER

namespace troupe::physics {
namespace {

using Kind = Convex::Kind;

/// How far apart the shapes are moved, as a fraction of the thinner shape's inner radius, and the
/// minimum of that distance.
constexpr double clearance_share = 0.05;
constexpr double least_clearance = 1e-4;
constexpr int most_rounds = 12;
/// Refinement stops once the squared change in the normal is below this.
constexpr double settled = 1e-10;

/// Calls `offer` with each normal by which a face or an edge of `shape` might face `other`.
void each_own_axis(const Convex& shape, const Convex& other, const auto& offer) {
    const Vec toward = other.pose.position - shape.pose.position;
    const auto offer_facing = [&](const Vec& axis) {
        offer(glm::dot(axis, toward) < 0 ? -axis : axis);
    };
    const glm::dmat3& axes = shape.pose.axes;
    if (shape.kind == Kind::box) {
        for (const int axis : {1, 0, 2}) {
            offer_facing(axes[axis]);
        }
    } else if (shape.kind == Kind::triangle) {
        offer_facing(axes * shape.triangle->normal);
    } else if (shape.kind == Kind::hull && !shape.hull->facets.empty()) {
        const auto height = [local = toward * axes](const Hull::Facet& facet) {
            return glm::dot(facet.normal, local) - facet.distance;
        };
        offer(axes * std::ranges::max_element(shape.hull->facets, {}, height)->normal);
    } else if (shape.kind == Kind::cylinder) {
        offer_facing(axes[1]);
        offer(unit_or(toward - (axes[1] * glm::dot(axes[1], toward)), axes[0]));
    } else {
        offer(unit_or(toward, {0, 1, 0}));
    }
}

/// Adapts a core to Bullet's templates. It is inflated, so that a touch is an overlap, and scaled.
struct InflatedCore {
    const Convex& shape;
    Vec origin;
    double inflation;

    // NOLINTBEGIN(readability-identifier-naming)
    [[nodiscard]] static const btTransform& getWorldTransform() {
        return btTransform::getIdentity();
    }
    [[nodiscard]] btVector3 getLocalSupportWithMargin(const btVector3& wanted) const {
        const Vec direction = unit_or(to_glm(wanted), {0, 1, 0});
        return to_bullet((((shape.support(direction) - origin) / inflation) + direction) *
                         clearance_share);
    }
    // NOLINTEND(readability-identifier-naming)
};

class AxisSearch {
public:
    AxisSearch(const Convex& a, const Convex& b) : a_{a}, b_{b}, radii_{a.radius + b.radius} {}

    [[nodiscard]] Separation try_faces() const {
        Separation best;
        const auto offer = [&](const Vec& normal) {
            if (const double gap = gap_along(a_, b_, normal); gap > best.gap) {
                best = {normal, gap};
            }
        };
        each_own_axis(b_, a_, offer);
        each_own_axis(a_, b_, [&](const Vec& normal) { offer(-normal); });
        return best;
    }

    [[nodiscard]] Separation improve(Separation best, double clearance) const {
        for (int round = 0; round < most_rounds; ++round) {
            const double lacking = std::max(clearance - best.gap - radii_, 0.0);
            const auto found = closest(a_, best.normal * lacking, b_, best.normal);
            if (!found) {
                best.point = a_.support(-best.normal) - (best.normal * (a_.radius + best.gap));
                break;
            }
            const double change = squared(found->normal - best.normal);
            const double gap = gap_along(a_, b_, found->normal);
            // A tie goes to the face, whose normal is exact.
            const bool is_better = gap > best.gap + 1e-12;
            if (is_better) {
                best = {found->normal, gap};
            }
            best.point = found->point + (best.normal * b_.radius);
            if (!is_better || lacking == 0 || change < settled) {
                break;
            }
        }
        return best;
    }

    [[nodiscard]] std::optional<Separation> start_anew(const Vec& guess, double clearance) const {
        std::optional<Vec> normal;
        btGjkEpaSolver3::sResults results{};
        if (const std::optional<Closest> apart = closest(a_, Vec{0}, b_, guess)) {
            normal = apart->normal;
        } else if (btGjkEpaSolver3_Penetration(InflatedCore{a_, a_.pose.position, clearance},
                                               InflatedCore{b_, a_.pose.position, clearance},
                                               to_bullet(guess), results)) {
            normal = unit_or(to_glm(results.normal), guess);
        }
        return normal ? std::optional{Separation{*normal, gap_along(a_, b_, *normal)}}
                      : std::nullopt;
    }

    /// A corner that sinks in at a seam may be less deep sideways than upward in each triangle
    /// there. No triangle may push it sideways, so this uses the face normal instead.
    [[nodiscard]] Separation turn_to_face(const Separation& hidden, double clearance) const {
        // A body that is far deeper below the triangle's plane than inside the triangle is beside
        // the triangle.
        constexpr double sharpest = 50;
        Separation face;
        each_own_axis(b_, a_,
                      [&](const Vec& normal) { face = {normal, gap_along(a_, b_, normal)}; });
        face.point = a_.support(-face.normal) - (face.normal * (a_.radius + face.gap));
        return face.gap >= (sharpest * hidden.gap) - std::min(clearance, 1e-3) ? face : hidden;
    }

private:
    const Convex& a_;
    const Convex& b_;
    double radii_;
};

}  // namespace

double gap_along(const Convex& a, const Convex& b, const Vec& normal) {
    return glm::dot(a.support(-normal) - b.support(normal), normal) - a.radius - b.radius;
}

Separation separation(const Convex& a, const Convex& b, double enough) {
    const AxisSearch search{a, b};
    Separation best = search.try_faces();
    if (best.gap > enough) {
        return best;
    }
    const double thinner =
        b.kind == Kind::triangle ? a.inner_radius() : std::min(a.inner_radius(), b.inner_radius());
    const double clearance = std::max(thinner * clearance_share, least_clearance);
    best = search.improve(best, clearance);
    if (best.gap + a.radius + b.radius < -clearance) {
        if (const std::optional<Separation> start = search.start_anew(best.normal, clearance)) {
            const Separation other = search.improve(*start, clearance);
            best = other.gap > best.gap ? other : best;
        }
    }
    return best.gap < 0 && !b.is_exposed(best.normal) ? search.turn_to_face(best, clearance) : best;
}

}  // namespace troupe::physics
