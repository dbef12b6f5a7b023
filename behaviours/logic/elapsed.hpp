#pragma once

namespace troupe {

/// Whether a sum of steps has reached a duration. Sixty steps of a sixtieth reach one second,
/// whichever way each was rounded.
inline bool has_reached(double elapsed, double seconds) {
    return elapsed >= seconds * (1 - 1e-7);
}

}  // namespace troupe
