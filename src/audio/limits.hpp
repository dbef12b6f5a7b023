#pragma once

namespace troupe::audio {

inline constexpr double most_volume = 16;
inline constexpr double least_pitch = 0.05;
inline constexpr double most_pitch = 16;

}  // namespace troupe::audio
