#include "dynamics/contact_finder.hpp"

#include "dynamics/pairs.hpp"

#include <numbers>

namespace troupe::physics {
namespace {

/// Points share a patch, and its friction, if the cosine between their normals is at least this.
constexpr float same_way = 0.995F;
/// A patch inherits an old patch's impulses if the cosine between their normals is above this.
constexpr float similar_way = 0.9F;

/// A shallower penetration than this is only a graze, as at a seam in a floor.
double slop_of(const Convex& part) {
    return std::min(part.inner_radius() / 10, 1e-3);
}

/// Tightly packed boxes touch twenty of their neighbours by only an edge or a corner. Such contacts
/// bear no load, and would be most of the solver's work.
bool only_graze(const Convex& a, const Convex& b, double closing) {
    if (a.kind != Convex::Kind::box || b.kind != Convex::Kind::box || closing > slop_of(a)) {
        return false;
    }
    const auto is_beside = [&](int axis) {
        const Vec& direction = b.pose.axes[axis];
        const double side =
            std::copysign(1.0, glm::dot(direction, a.pose.position - b.pose.position));
        return gap_along(a, b, direction * side) > -slop_of(a) / 2;
    };
    return std::ranges::count_if(std::array{0, 1, 2}, is_beside) >= 2;
}

/// The best time and axis for a contact between two parts, or nothing if they need no contact.
std::optional<Approach> contact_approach_of(const MovingPart& a, const MovingPart& b,
                                            const Separation& start, double margin) {
    const double slop = slop_of(a.part);
    if (most_closing(a, b) <= slop / 10) {
        return start.gap <= margin ? std::optional{Approach{0, start}} : std::nullopt;
    }
    const Approach found = approach(a, b, start, -slop, slop / 10);
    if (found.arrives) {
        return found;
    }
    const Convex a_then = a.at(1);
    const Convex b_then = b.at(1);
    const double gap_then = gap_along(a_then, b_then, found.separation.normal);
    if (found.time == 0 && start.gap <= margin &&
        gap_then >= std::min(start.gap, 0.0) - (slop / 10)) {
        return found;
    }
    if (gap_then > margin) {
        return std::nullopt;
    }
    const Separation then = separation(a_then, b_then, margin);
    return then.gap <= margin ? std::optional{Approach{1, then}} : std::nullopt;
}

/// A body that follows another, as in a falling stack, hits the leader if the leader stops in this
/// step. Returns how far behind the body may be and still get a contact. The body's size caps that
/// distance, to keep the number of contacts down.
double following_distance_of(const Collider& body, const Collider& other) {
    const double stride =
        std::sqrt(std::max(squared(body.motion.travel), squared(other.motion.travel)));
    return other.is_simulated() ? std::min(stride, body.solid->outer_radius()) : 0;
}

/// The contact must have no effect if both bodies keep their motion.
bool is_close_behind(const MovingPart& a, const MovingPart& b, const Separation& start,
                     double margin, double tail) {
    const double heading =
        std::max(-glm::dot(a.motion.travel, start.normal), glm::dot(b.motion.travel, start.normal));
    return start.gap <= margin + std::min(heading, tail) &&
           gap_along(a.at(1), b.at(1), start.normal) > 0;
}

}  // namespace

void ContactFinder::find(const Collider& body, Collider& other, double margin,
                         std::vector<ContactPatch>& patches) {
    used_ = 0;
    const double tail = following_distance_of(body, other);
    each_pair_of_parts(body, other, margin + tail, [&](const MovingPart& a, const MovingPart& b) {
        const Convex a_now = a.at(0);
        const Convex b_now = b.at(0);
        const double closing = most_closing(a, b);
        if (only_graze(a_now, b_now, closing)) {
            return;
        }
        const double reach = margin + std::max(closing, tail);
        const Separation start = separation(a_now, b_now, reach);
        if (start.gap > reach) {
            return;
        }
        if (const std::optional<Approach> impact = contact_approach_of(a, b, start, margin)) {
            add(a, b, *impact, std::min(start.gap, 0.0));
        } else if (tail > 0 && is_close_behind(a, b, start, margin, tail)) {
            add(a, b, {0, start}, 0);
        }
    });
    for (const std::vector<ContactPoint>& points : std::span{groups_}.first(used_)) {
        patches.push_back(
            {.other = other.actor,
             .normal = std::ranges::min_element(points, {}, &ContactPoint::gap)->normal,
             .friction = std::sqrt(body.body_settings.friction * other.body_settings.friction),
             .collider = &other});
        reduce_points(points, patches.back());
    }
}

void ContactFinder::add(const MovingPart& a, const MovingPart& b, const Approach& impact,
                        double least_gap) {
    const double time = impact.time;
    const Vec& normal = impact.separation.normal;
    const Convex other = b.at(time);
    if (!other.is_exposed(normal)) {
        return;
    }
    std::size_t group = 0;
    while (group < used_ && glm::dot(groups_[group].front().normal, glm::vec3{normal}) < same_way) {
        ++group;
    }
    if (group == used_) {
        groups_.resize(std::max(groups_.size(), ++used_));
        groups_[group].clear();
    }
    // A gap within rounding error counts as zero, so that a body at rest is not nudged.
    const double dead = (slop_of(a.part) / 20) + (glm::length(a.motion.start.position) * 2e-7);
    for (const ManifoldPoint& point : manifold_.find(a.at(time), other, impact.separation)) {
        const Vec arm = point.position - a.motion.position_at(time);
        const Vec other_arm = point.position - (normal * point.gap) - b.motion.position_at(time);
        const Vec stride = a.motion.travel + glm::cross(a.motion.turn, arm) - b.motion.travel -
                           glm::cross(b.motion.turn, other_arm);
        const double gap = std::max(point.gap - (time * glm::dot(stride, normal)), least_gap);
        groups_[group].push_back({.arm = arm,
                                  .other_arm = other_arm,
                                  .position = point.position,
                                  .normal = normal,
                                  .gap = static_cast<float>(gap - std::clamp(gap, -dead, dead))});
    }
}

/// Reduces many points to the deepest, and the outermost in each of eight directions.
void ContactFinder::reduce_points(std::span<const ContactPoint> points, ContactPatch& patch) {
    constexpr int directions = 8;
    // A point that is 1 cm off the surface must be this many centimetres farther out to score the
    // same.
    constexpr double cost_of_gap = 4;
    if (points.size() <= 4) {
        patch.points.assign(points.begin(), points.end());
        return;
    }
    const auto keep = [&patch](const ContactPoint& point) {
        const auto is_there = [&point](const ContactPoint& kept) {
            return squared(kept.arm - point.arm) < 1e-4 * squared(point.arm) &&
                   glm::distance(kept.arm, point.arm) < 1e-4F;
        };
        if (std::ranges::none_of(patch.points, is_there)) {
            patch.points.push_back(point);
        }
    };
    const Vec x = across(patch.normal);
    const Vec y = glm::cross(Vec{patch.normal}, x);
    for (int count = 0; count < directions; ++count) {
        // The directions avoid the axes, along which an edge's points would tie.
        const double angle = (count + 0.4) * 2 * std::numbers::pi / directions;
        const Vec direction = (x * std::cos(angle)) + (y * std::sin(angle));
        keep(std::ranges::max(points, {}, [&](const ContactPoint& point) {
            return glm::dot(Vec{point.arm}, direction) - (cost_of_gap * point.gap);
        }));
    }
    const ContactPoint& deepest = *std::ranges::min_element(points, {}, &ContactPoint::gap);
    if (deepest.gap < std::ranges::min(patch.points, {}, &ContactPoint::gap).gap) {
        keep(deepest);
    }
}

void carry_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now) {
    for (const ContactPatch& old : before) {
        const auto likeness = [&old](const ContactPatch& patch) {
            return patch.other == old.other ? glm::dot(patch.normal, old.normal) : 0;
        };
        const auto successor = std::ranges::max_element(now, {}, likeness);
        if (successor == now.end() || !(likeness(*successor) > similar_way)) {
            continue;
        }
        successor->drag += old.drag;
        successor->torque += old.torque;
        for (const ContactPoint& point : old.points) {
            std::ranges::min_element(successor->points, {}, [&point](const ContactPoint& fresh) {
                return squared(fresh.arm - point.arm);
            })->impulse += point.impulse;
        }
    }
}

void take_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now) {
    for (std::size_t patch = 0; patch < now.size(); ++patch) {
        now[patch].drag = before[patch].drag;
        now[patch].torque = before[patch].torque;
        for (std::size_t point = 0; point < now[patch].points.size(); ++point) {
            now[patch].points[point].impulse = before[patch].points[point].impulse;
        }
    }
}

bool are_alike(std::span<const ContactPatch> a, std::span<const ContactPatch> b) {
    return std::ranges::equal(a, b, [](const ContactPatch& one, const ContactPatch& other) {
        return one.other == other.other && one.normal == other.normal &&
               one.friction == other.friction &&
               std::ranges::equal(one.points, other.points, {}, &ContactPoint::arm,
                                  &ContactPoint::arm);
    });
}

}  // namespace troupe::physics
