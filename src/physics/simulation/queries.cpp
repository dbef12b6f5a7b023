#include "simulation/queries.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// Every shape is within this distance of any point at which single precision still resolves a
/// metre.
constexpr float longest_path = 1e7F;

Path path_of(const Ray& ray) {
    const double size = glm::length(glm::dvec3{ray.direction});
    if (!is_finite(ray.origin) || !std::isnormal(size) || !(ray.length >= 0)) {
        throw Error{"a query needs a finite start, a direction, and a length of 0 or more"};
    }
    return {to_bullet(ray.origin), to_bullet(glm::vec3{glm::dvec3{ray.direction} / size}),
            std::min(ray.length, longest_path)};
}

Solid solid_of(const QueryShape& shape) {
    if (shape.kind > ShapeKind::cylinder) {
        throw Error{"a query's shape must be a box, a sphere, a capsule or a cylinder"};
    }
    if (!within(shape.size, world_radius) ||
        std::min({shape.size.x, shape.size.y, shape.size.z}) <= 0) {
        throw Error{"each extent of a query's size must be more than 0, and at most 100 km"};
    }
    const ShapeSettings settings{.kind = shape.kind, .size = shape.size};
    const Piece piece{&settings};
    return Solid{{&piece, 1}, false};
}

SweptShape mover_of(const Solid& solid, const QueryShape& shape, glm::vec3 direction,
                    float length) {
    const Path path = path_of({shape.position, direction, length});
    if (!std::isnormal(glm::dot(shape.rotation, shape.rotation))) {
        throw Error{"a query's rotation must be finite, and not all zeros"};
    }
    return {solid, {shape.position, shape.rotation}, path.direction, path.length};
}

}  // namespace

Queries::Queries(Simulation& simulation)
    : simulation_{simulation}, world_{simulation.physics().world()} {}

std::optional<RayHit> Queries::first_on(const Ray& ray, const QueryFilter& filter) const {
    return first_of(entries(ray, filter));
}

std::optional<RayHit> Queries::sweep(const QueryShape& shape, glm::vec3 direction, float length,
                                     const QueryFilter& filter) const {
    const Solid solid = solid_of(shape);
    const SweptShape mover = mover_of(solid, shape, direction, length);
    std::vector<SurfaceHit> surface_hits;
    for (const Collider* collider : candidates(mover.path, filter)) {
        sweep_against(mover, 0, *collider, surface_hits);
    }
    return first_of(surface_hits);
}

std::vector<Actor> Queries::overlap(const QueryShape& shape, const QueryFilter& filter) const {
    const Solid solid = solid_of(shape);
    const SweptShape mover = mover_of(solid, shape, {0, -1, 0}, 0);
    std::vector<Actor> found;
    for (const Collider* collider : candidates(mover.path, filter)) {
        if ((found.empty() || found.back() != collider->actor) && nearest(mover, 0, *collider)) {
            found.push_back(collider->actor);
        }
    }
    return found;
}

float Queries::gap_around(const QueryShape& shape, float most, const QueryFilter& filter,
                          const std::function<bool(const Collider&)>& counts) const {
    const Solid solid = solid_of(shape);
    const SweptShape mover = mover_of(solid, shape, {0, -1, 0}, 0);
    Path around = mover.path;
    around.half += btVector3{most, most, most};
    float gap = most;
    for (const Collider* collider : candidates(around, filter)) {
        if (const auto hit = counts(*collider) ? nearest(mover, most, *collider) : std::nullopt) {
            gap = std::min(gap, hit->distance);
        }
    }
    return gap;
}

void Queries::cast(const Ray& ray, std::vector<RayHit>& hits) const {
    for (const SurfaceHit& entry : entries(ray, {})) {
        hits.push_back(hit_at(entry));
    }
}

void Queries::publish() {
    if (ext::lane_count(world_) == 1) {
        return;
    }
    for (const BoundsTree& tree : simulation_.dynamics().broadphase().trees()) {
        tree.search([](const btDbvtVolume& /*box*/) { return true; },
                    [this](Collider& collider) { collider.visible = is_visible(collider); });
    }
}

std::vector<const Collider*> Queries::candidates(const Path& path,
                                                 const QueryFilter& filter) const {
    const bool between_steps = !ext::is_stepping(world_) && !ext::lanes_are_running(world_);
    if (between_steps) {
        simulation_.catch_up();
    }
    std::vector<const Collider*> found = colliders_along(simulation_.dynamics(), path);
    if (between_steps && std::ranges::any_of(found, [this](const Collider* collider) {
            return simulation_.was_switched(collider->actor);
        })) {
        simulation_.sync();
        found = colliders_along(simulation_.dynamics(), path);
    }
    const Layers wanted{{}, filter.layers};
    std::erase_if(found, [&](const Collider* collider) {
        return (collider->role == Role::trigger && !filter.triggers) ||
               !wanted.has_in_mask(collider->layers) ||
               ext::is_within(collider->actor, filter.ignore);
    });
    return found;
}

std::vector<SurfaceHit> Queries::entries(const Ray& ray, const QueryFilter& filter) const {
    const Path path = path_of(ray);
    std::vector<SurfaceHit> found;
    for (const Collider* collider : candidates(path, filter)) {
        if (const std::optional<SurfaceHit> entry = enter(path, *collider)) {
            found.push_back(*entry);
        }
    }
    return found;
}

/// The hits are in order of id, and a tie goes to the first.
std::optional<RayHit> Queries::first_of(const std::vector<SurfaceHit>& surface_hits) const {
    const auto first = std::ranges::min_element(surface_hits, {}, &SurfaceHit::distance);
    return first == surface_hits.end() ? std::nullopt : std::optional{hit_at(*first)};
}

RayHit Queries::hit_at(const SurfaceHit& surface_hit) const {
    return {.actor = surface_hit.collider->actor,
            .distance = surface_hit.distance,
            .point = to_glm(surface_hit.point),
            .normal = to_glm(surface_hit.normal),
            .visible = is_visible(*surface_hit.collider),
            .solid = surface_hit.collider->role != Role::trigger};
}

bool Queries::is_visible(const Collider& collider) const {
    if (!ext::is_accessible(collider.actor) || ext::types_of(collider.actor).empty()) {
        return collider.visible;
    }
    return ext::LaneView{world_, collider.actor.lane()}.visible(ext::index_of(collider.actor));
}

}  // namespace troupe::physics
