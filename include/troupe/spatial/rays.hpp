#pragma once

// Ray casts, which find the first thing along a straight line.
//
//     if (const auto hit = world.subsystem<troupe::Rays>().cast({muzzle, forward, 50})) {
//         hit->actor.send(Damage{5});
//     }

#include <troupe/core/describe.hpp>

#include <glm/vec3.hpp>

#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace troupe {

/// In the world's space.
struct TROUPE_API Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
    /// In metres, however long `direction` is.
    float length = std::numeric_limits<float>::infinity();

    static void describe(StructType<Ray>& type);
};

/// Where a ray enters something. A ray that starts inside a thing does not hit it.
struct TROUPE_API RayHit {
    Actor actor{};
    float distance = 0;
    glm::vec3 point{0};
    /// Of unit length, and out of the surface.
    glm::vec3 normal{0, 1, 0};
    /// The actor's inherited `visible`.
    bool visible = true;
    /// The ray hit a shape that blocks things, and not just a target to point at.
    bool solid = false;

    static void describe(StructType<RayHit>& type);
};

/// A source of hits for `Rays`, which knows the shapes of some actors.
class TROUPE_API RayProvider {
public:
    virtual ~RayProvider() = default;

    /// Adds every hit within the ray's length, in any order. The direction is of unit length. Lanes
    /// call this in parallel, so it may read only what a behaviour on any lane may read.
    virtual void cast(const Ray& ray, std::vector<RayHit>& hits) const = 0;
};

/// The subsystem `@rays`. It asks every provider, and finds the actors of every lane.
class TROUPE_API Rays final : public Subsystem {
public:
    static void describe(SubsystemType<Rays>& type);

    /// The nearest hit that `accept` lets through; ties go to the lower id. Throws `Error` for a
    /// ray that is not finite, has no direction, or has a negative length.
    [[nodiscard]] std::optional<RayHit> cast(
        Ray ray, const std::function<bool(const RayHit&)>& accept = {}) const;

    /// Call these from the `start` and `stop` of a subsystem that needs `Rays`.
    void add(const RayProvider& provider);
    void remove(const RayProvider& provider);

private:
    std::vector<const RayProvider*> providers_;
};

}  // namespace troupe
