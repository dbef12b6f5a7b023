#include "collision/manifold.hpp"

#include <numeric>

namespace troupe::physics {
namespace {

/// If the cosine between a polygon's normal and the contact normal is below this, the polygon
/// touches by one edge only. An edge within the same angle of the normal touches by one end only.
constexpr double steepest = 0.3;
/// How far outside a face a point may be and still count as over it, in metres.
constexpr double overhang = 1e-6;

Vec middle_of(const Face& face) {
    return std::accumulate(face.corners.begin(), face.corners.end(), Vec{0}) /
           static_cast<double>(face.corners.size());
}

double breadth_of(const Face& face) {
    const Vec middle = middle_of(face);
    double most = 0;
    for (const Vec& corner : face.corners) {
        most = std::max(most, squared(corner - middle));
    }
    return most;
}

void drop_steep_part(Face& face, const Vec& direction) {
    std::vector<Vec>& corners = face.corners;
    const auto height = [&direction](const Vec& corner) { return glm::dot(corner, direction); };
    if (corners.size() > 2 && std::abs(glm::dot(face.normal, direction)) < steepest) {
        std::ranges::rotate(corners, std::ranges::max_element(corners, {}, height));
        const auto slope = [&](const Vec& to) {
            return height(unit_or(to - corners[0], -direction));
        };
        corners[1] = std::ranges::max(corners[1], corners.back(), {}, slope);
        corners.resize(2);
    }
    if (corners.size() == 2 && std::abs(height(unit_or(corners[1] - corners[0], direction))) >
                                   1 - (steepest * steepest / 2)) {
        corners = {std::ranges::max(corners, {}, height)};
    }
}

}  // namespace

std::span<const ManifoldPoint> Manifold::find(const Convex& a, const Convex& b,
                                              const Separation& apart) {
    const Vec& normal = apart.normal;
    a.find_face(-normal, of_a_);
    b.find_face(normal, of_b_);
    drop_steep_part(of_a_, -normal);
    drop_steep_part(of_b_, normal);
    const std::size_t on_a = of_a_.corners.size();
    const std::size_t on_b = of_b_.corners.size();
    points_.clear();
    // A single vertex is found more exactly from its own shape than as a closest point.
    if (on_a == 1 || on_b == 1) {
        const bool is_tip_of_a = on_a == 1 && (on_b > 1 || a.core_radius() <= b.core_radius());
        points_.push_back({is_tip_of_a ? a.support(-normal) - (normal * a.radius)
                                       : b.support(normal) + (normal * (b.radius + apart.gap)),
                           apart.gap});
        return points_;
    }
    const double tolerance = a.inner_radius() / 100;
    if (on_a == 2 && on_b == 2) {
        add_along_edges(normal, tolerance);
    } else {
        add_over_polygon(on_a == 2 || (on_b > 2 && breadth_of(of_b_) >= breadth_of(of_a_)), normal);
    }
    double least = infinity;
    for (ManifoldPoint& point : points_) {
        point = {point.position - (normal * a.radius),
                 std::max(point.gap - a.radius - b.radius, apart.gap)};
        least = std::min(least, point.gap);
    }
    if (least > apart.gap + (tolerance / 10)) {
        points_.push_back({apart.point + (normal * apart.gap), apart.gap});
    }
    return points_;
}

void Manifold::add_over_polygon(bool window_is_b, const Vec& normal) {
    Face& subject = window_is_b ? of_a_ : of_b_;
    const Face& window = window_is_b ? of_b_ : of_a_;
    clip(subject, window, normal);
    const Vec per_height = window.normal / glm::dot(window.normal, normal);
    for (const Vec& corner : subject.corners) {
        const double height = glm::dot(corner - window.corners[0], per_height);
        points_.push_back(window_is_b ? ManifoldPoint{corner, height}
                                      : ManifoldPoint{corner - (normal * height), -height});
    }
}

/// Parallel edges touch at both ends of their overlap. Other pairs of edges add no points here.
void Manifold::add_along_edges(const Vec& normal, double tolerance) {
    const Vec from = of_b_.corners[0];
    const Vec along = of_b_.corners[1] - from;
    const Vec level = along - (normal * glm::dot(along, normal));
    cut(of_a_.corners, from, -level);
    cut(of_a_.corners, from + along, level);
    for (const Vec& corner : of_a_.corners) {
        const Vec offset =
            corner - from - (along * glm::dot(corner - from, level) / squared(level));
        const double height = glm::dot(offset, normal);
        if (glm::distance(offset, normal * height) <= tolerance) {
            points_.push_back({corner, height});
        }
    }
}

void Manifold::clip(Face& subject, const Face& window, const Vec& normal) {
    const Vec middle = middle_of(window);
    const auto cut_by = [&](const Vec& point, const Vec& along) {
        const Vec side = unit_or(glm::cross(along, normal), Vec{0});
        const Vec outward = glm::dot(side, point - middle) < 0 ? -side : side;
        cut(subject.corners, point + (outward * overhang), outward);
    };
    if (window.radius == 0) {
        Vec before = window.corners.back();
        for (const Vec& corner : window.corners) {
            cut_by(corner, corner - std::exchange(before, corner));
        }
        return;
    }
    // A disc clips by its tangent under the farthest corner, until no corner is outside the disc.
    constexpr int most_tangents = 12;
    const auto arm = [&](const Vec& corner) {
        const Vec offset = corner - middle;
        return offset -
               (normal * glm::dot(offset, window.normal) / glm::dot(normal, window.normal));
    };
    for (int count = 0; count < most_tangents && !subject.corners.empty(); ++count) {
        const Vec farthest = arm(std::ranges::max(
            subject.corners, {}, [&](const Vec& corner) { return squared(arm(corner)); }));
        if (glm::length(farthest) <= window.radius * 1.002) {
            break;
        }
        cut_by(middle + (glm::normalize(farthest) * window.radius),
               glm::cross(window.normal, farthest));
    }
}

/// Clips a polygon or an edge, keeping the part that is behind the plane.
void Manifold::cut(std::vector<Vec>& corners, const Vec& point, const Vec& outward) {
    const auto height = [&](const Vec& corner) { return glm::dot(corner - point, outward); };
    if (std::ranges::all_of(corners, [&](const Vec& corner) { return height(corner) <= 0; })) {
        return;
    }
    scratch_.clear();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec& from = corners[index];
        const Vec& to = corners[(index + 1) % corners.size()];
        const double here = height(from);
        const double there = height(to);
        if (here <= 0) {
            scratch_.push_back(from);
        }
        if ((here <= 0) != (there <= 0) && (corners.size() > 2 || index == 0)) {
            scratch_.push_back(glm::mix(from, to, here / (here - there)));
        }
    }
    corners.swap(scratch_);
}

}  // namespace troupe::physics
