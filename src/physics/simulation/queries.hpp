#pragma once

#include "shapes/geometry.hpp"
#include "simulation/simulation.hpp"

namespace troupe::physics {

/// Answers the queries of `Physics` and `Rays`. Between steps, a query first syncs the simulation.
class Queries final : public RayProvider {
public:
    explicit Queries(Simulation& simulation);

    [[nodiscard]] std::optional<RayHit> first_on(const Ray& ray, const QueryFilter& filter) const;
    [[nodiscard]] std::optional<RayHit> sweep(const QueryShape& shape, glm::vec3 direction,
                                              float length, const QueryFilter& filter) const;
    [[nodiscard]] std::vector<Actor> overlap(const QueryShape& shape,
                                             const QueryFilter& filter) const;
    /// The distance from the shape to the nearest collider that `counts`, up to `most`.
    [[nodiscard]] float gap_around(const QueryShape& shape, float most, const QueryFilter& filter,
                                   const std::function<bool(const Collider&)>& counts) const;

    void cast(const Ray& ray, std::vector<RayHit>& hits) const override;

    /// Copies the state that lanes may not read from one another. Call it just before the lanes
    /// run.
    void publish();

private:
    [[nodiscard]] std::vector<const Collider*> candidates(const Path& path,
                                                          const QueryFilter& filter) const;
    [[nodiscard]] std::vector<SurfaceHit> entries(const Ray& ray, const QueryFilter& filter) const;
    [[nodiscard]] std::optional<RayHit> first_of(const std::vector<SurfaceHit>& surface_hits) const;
    [[nodiscard]] RayHit hit_at(const SurfaceHit& surface_hit) const;
    [[nodiscard]] bool is_visible(const Collider& collider) const;

    Simulation& simulation_;
    World& world_;
};

}  // namespace troupe::physics
