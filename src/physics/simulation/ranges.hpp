#pragma once

#include <troupe/core/error.hpp>

#include <fmt/core.h>

namespace troupe::physics {

/// The largest mass, in kilograms, with which the solver stays numerically stable.
inline constexpr float heaviest = 1e12F;

/// Throws unless the value is in the range. A NaN is in no range.
inline void require(float value, float least, float most, const char* what,
                    const char* advice = "") {
    const bool fits = value >= least && value <= most;
    if (!fits) {
        throw Error{fmt::format("{} must be from {} to {}{}", what, least, most, advice)};
    }
}

}  // namespace troupe::physics
