#pragma once

#include <troupe/behaviours/ray_target.hpp>

#include <optional>

namespace troupe::interaction {

struct Entry {
    double along = 0;
    /// Not normalised.
    glm::dvec3 normal{0};
};

/// Where `origin + along * direction` enters a volume centred on zero, if it does so at `along` >=
/// 0.
[[nodiscard]] std::optional<Entry> enter(RayTarget::Kind kind, glm::dvec3 half_size,
                                         glm::dvec3 origin, glm::dvec3 direction);

}  // namespace troupe::interaction
