#pragma once

// Every kind of shape, at any size, for tests that cross them.

#include "lab.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace troupe::test {

enum class Form : std::uint8_t {
    box,
    plate,
    rod,
    sphere,
    ellipsoid,
    capsule,
    cylinder,
    disc,
    hull,
    compound,
    weighted,
    // These are not convex, so only a static or a kinematic thing has them.
    mesh,
    triangle,
    grid,
};

inline constexpr int dynamic_forms = static_cast<int>(Form::mesh);
inline constexpr int all_forms = static_cast<int>(Form::grid) + 1;

/// A shape about its actor's origin, which is inside it or on it.
struct Specimen {
    Form form = Form::box;
    /// Its largest extent.
    float size = 1;

    /// None is below 1 cm, but for a flat mesh's.
    [[nodiscard]] glm::vec3 extents() const;
    /// How far its top is above its origin, and its bottom below.
    [[nodiscard]] float half_height() const { return extents().y / 2; }
    [[nodiscard]] std::string name() const;
    /// `body` is the fields of its `Body`, such as `"mass": 2`; with none it is static.
    [[nodiscard]] std::string actor(std::string_view name, glm::vec3 position, glm::quat rotation,
                                    std::optional<std::string> body = {}) const;
};

/// A lab that has the files which specimens name.
struct Bench : Lab {
    Bench();
    /// Replaces the world's actors.
    void load(const std::string& actors);
};

/// How many times as many seeds to try as usual, from TROUPE_PHYSICS_SEEDS.
inline int more_seeds() {
    const char* more = std::getenv("TROUPE_PHYSICS_SEEDS");
    return more == nullptr ? 1 : std::stoi(more);
}

inline std::string json(glm::vec3 v) {
    return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

}  // namespace troupe::test
