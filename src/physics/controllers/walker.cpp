#include "controllers/walker.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

constexpr int most_slides = 5;
constexpr int most_strides = 8;
/// In metres.
constexpr float negligible = 1e-6F;

btVector3 level(const btVector3& v) {
    return {v.x(), 0, v.z()};
}

bool is_capsule_in_crowd(const Collider& collider) {
    if (collider.role != Role::kinematic || collider.body != nullptr) {
        return false;
    }
    const auto* member = ext::find<ext::CrowdMember>(collider.actor);
    return member != nullptr && member->is_in_crowd();
}

}  // namespace

Walker::Walker(const Dynamics& dynamics, const Collider& capsule, const CharacterSettings& settings,
               std::span<const Collider* const> passing, const btVector3& feet)
    : dynamics_{dynamics},
      capsule_{capsule},
      settings_{settings},
      passing_{passing},
      // Add half a degree, so that rounding does not decide for a slope of exactly that angle.
      min_ground_normal_y_{std::cos(glm::radians(settings.slope_degrees + 0.5F))},
      feet_{feet} {}

void Walker::ride(const btVector3& move, const Collider& ground) {
    riding_ = &ground;
    slide(move, false);
    riding_ = nullptr;
}

/// An overlapping dynamic body is left for the solver to push out.
void Walker::depenetrate() {
    for (int pass = 0; pass < most_slides; ++pass) {
        const SweptShape standing = mover();
        std::optional<SurfaceHit> deepest;
        for (const Collider* other : obstacles(standing.path)) {
            if (!other->is_simulated()) {
                const auto found =
                    nearest(standing, deepest ? deepest->distance : skin * 0.6F, *other);
                deepest = found ? found : deepest;
            }
        }
        if (!deepest) {
            return;
        }
        slide(deepest->normal * (skin - deepest->distance), false);
    }
}

void Walker::land(float depth) {
    ground_.reset();
    const std::vector<SurfaceHit> below = sweep({0, -depth, 0});
    for (const SurfaceHit& surface_hit : below) {
        if (surface_hit.distance <= below.front().distance + skin && can_stand_on(surface_hit)) {
            feet_.setY(feet_.y() - below.front().distance);
            ground_ = surface_hit;
            return;
        }
    }
}

void Walker::walk(const btVector3& move) {
    if (move.length() <= negligible) {
        return;
    }
    const float strides =
        std::min(std::ceil(move.length() / settings_.radius), float{most_strides});
    for (int count = 0; count < static_cast<int>(strides); ++count) {
        stride(move / strides);
    }
}

bool Walker::fly(float rise) {
    const float before = feet_.y();
    slide({0, rise, 0}, false);
    return std::abs(rise) < skin / 10 || (feet_.y() - before) / rise > 0.1F;
}

bool Walker::can_push(const Collider& collider) const {
    return collider.is_simulated() && collider.body_settings.mass <= settings_.push_mass;
}

SweptShape Walker::mover(const btVector3& direction, float length) const {
    return {*capsule_.solid, {to_glm(feet_)}, direction, length};
}

std::vector<const Collider*> Walker::obstacles(const Path& path) const {
    std::vector<const Collider*> found = colliders_along(dynamics_, path);
    std::erase_if(found, [this](const Collider* other) {
        // Two peers that each saw the other late would shove their characters apart without end.
        return other->role == Role::trigger || other->is_puppet || other == riding_ ||
               !capsule_.layers.meets(other->layers) ||
               ext::is_within(other->actor, capsule_.actor) ||
               std::ranges::find(passing_, other) != passing_.end() ||
               ext::is_within(interaction::holder_of(other->actor), capsule_.actor) ||
               (is_capsule_in_crowd(*other) && is_capsule_in_crowd(capsule_));
    });
    return found;
}

std::vector<SurfaceHit> Walker::sweep(const btVector3& move) const {
    std::vector<SurfaceHit> surface_hits;
    if (const float length = move.length(); length > negligible) {
        const SweptShape moving = mover(move / length, length);
        for (const Collider* other : obstacles(moving.path)) {
            sweep_against(moving, skin, *other, surface_hits);
        }
        std::ranges::stable_sort(surface_hits, {}, &SurfaceHit::distance);
    }
    return surface_hits;
}

/// On an edge the normal is the capsule's own, so the surface just beyond the edge decides.
bool Walker::can_stand_on(const SurfaceHit& surface_hit) const {
    if (surface_hit.normal.y() >= min_ground_normal_y_ || surface_hit.normal.y() < 1e-3F) {
        return surface_hit.normal.y() >= min_ground_normal_y_;
    }
    const btVector3 beyond = surface_hit.point - level(surface_hit.normal).normalized() * skin;
    const std::optional<SurfaceHit> top =
        enter({beyond + btVector3{0, 5 * skin, 0}, {0, -1, 0}, 10 * skin}, *surface_hit.collider);
    return top && top->normal.y() >= min_ground_normal_y_;
}

std::optional<SurfaceHit> Walker::slide(btVector3 move, bool walking) {
    const btVector3 wanted = move;
    std::optional<SurfaceHit> wall;
    std::optional<btVector3> plane_before;
    for (int count = 0; count < most_slides && move.dot(wanted) > 0; ++count) {
        const std::vector<SurfaceHit> ahead = sweep(move);
        if (ahead.empty()) {
            feet_ += move;
            break;
        }
        SurfaceHit first = ahead.front();
        const btVector3 gone = move.normalized() * first.distance;
        feet_ += gone;
        move -= gone;
        btVector3& plane = first.normal;
        if (plane.y() >= min_ground_normal_y_ && (walking || wanted.y() < 0) &&
            riding_ == nullptr) {
            // On a walkable slope, keep the horizontal speed and do not slip down.
            move.setY(-level(move).dot(plane) / plane.y());
            continue;
        }
        if (walking && level(plane).length() > 0.05F) {
            plane = level(plane).normalized();
            wall = wall.value_or(first);
            if (can_push(*first.collider) &&
                std::ranges::count(bumps_, first.collider, &SurfaceHit::collider) == 0) {
                bumps_.push_back(first);
            }
        }
        move -= plane * move.dot(plane);
        if (plane_before && move.dot(*plane_before) < 0) {
            if (const btVector3 crease = plane.cross(*plane_before); crease.length() > 0.01F) {
                move = crease * (move.dot(crease) / crease.length2());
            }
        }
        plane_before = plane;
    }
    return wall;
}

/// If a wall blocks the stride, it is tried again from one step height higher.
void Walker::stride(const btVector3& move) {
    const btVector3 start = feet_;
    const std::optional<SurfaceHit> footing = ground_;
    const std::optional<SurfaceHit> wall = slide(move, true);
    if (!footing) {
        return;
    }
    const float descent =
        std::min(move.length(), settings_.radius) * std::tan(std::acos(min_ground_normal_y_));
    land(std::max(settings_.step_height, descent) + (2 * skin));
    if (!wall || can_push(*wall->collider)) {
        return;
    }
    const auto plain = std::tuple{feet_, ground_, bumps_};
    const float highest =
        std::max(footing->point.y(), start.y()) + settings_.step_height + (skin / 2);
    feet_ = start;
    const std::vector<SurfaceHit> above = sweep({0, highest - start.y(), 0});
    feet_.setY(above.empty() ? highest : start.y() + above.front().distance);
    slide(move, true);
    land(feet_.y() - start.y() + skin);
    const float gain = (feet_ - std::get<btVector3>(plain)).dot(move.normalized());
    if (!ground_ || ground_->point.y() > highest || gain < move.length() / 20) {
        std::tie(feet_, ground_, bumps_) = plain;
    }
}

}  // namespace troupe::physics
