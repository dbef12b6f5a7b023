#include <troupe/spatial/rays.hpp>

#include <troupe/core/error.hpp>
#include <troupe/ext/functions.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

namespace {

std::optional<RayHit> first_hit(const Rays& rays, const Ray& ray) {
    return rays.cast(ray);
}

std::vector<RayHit> all_hits(const Rays& rays, const Ray& ray) {
    std::vector<RayHit> hits;
    static_cast<void>(rays.cast(ray, [&hits](const RayHit& hit) {
        hits.push_back(hit);
        return false;
    }));
    return hits;
}

}  // namespace

void Ray::describe(StructType<Ray>& type) {
    type.name("Ray")
        .field("origin", &Ray::origin)
        .field("direction", &Ray::direction)
        .field("length", &Ray::length);
}

void RayHit::describe(StructType<RayHit>& type) {
    type.name("RayHit")
        .field("actor", &RayHit::actor)
        .field("distance", &RayHit::distance)
        .field("point", &RayHit::point)
        .field("normal", &RayHit::normal)
        .field("visible", &RayHit::visible)
        .field("solid", &RayHit::solid);
}

void Rays::describe(SubsystemType<Rays>& type) {
    type.name("rays").doc("Casts rays, and finds the first thing that each one hits.");
    ext::expose<first_hit>(type, "cast(ray)", "The nearest hit, if any");
    ext::expose<all_hits>(type, "cast_all(ray)", "Every hit, nearest first");
}

std::optional<RayHit> Rays::cast(Ray ray, const std::function<bool(const RayHit&)>& accept) const {
    const double size = glm::length(glm::dvec3{ray.direction});
    if (!std::isfinite(size + glm::length(glm::dvec3{ray.origin})) || size == 0 ||
        !(ray.length >= 0)) {
        throw Error{"a ray needs a finite origin, a direction, and a length of 0 or more"};
    }
    ray.direction = glm::dvec3{ray.direction} / size;

    std::vector<RayHit> hits;
    for (const RayProvider* provider : providers_) {
        provider->cast(ray, hits);
    }
    std::ranges::sort(hits, {},
                      [](const RayHit& hit) { return std::pair{hit.distance, hit.actor.id()}; });
    const auto first = std::ranges::find_if(
        hits, [&](const RayHit& hit) { return hit.actor && (!accept || accept(hit)); });
    return first == hits.end() ? std::nullopt : std::optional{*first};
}

void Rays::add(const RayProvider& provider) {
    write([this, added = &provider] { providers_.push_back(added); });
}

void Rays::remove(const RayProvider& provider) {
    write([this, removed = &provider] { std::erase(providers_, removed); });
}

}  // namespace troupe
