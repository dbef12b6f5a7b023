#pragma once

#include "crossing/sketch.hpp"

#include <array>

namespace troupe::test {

/// The ways of running a world that must not change what happens in it.
enum class Way : std::uint8_t { threads, replay, save, region, bake, shared };
inline constexpr std::array<std::pair<Way, const char*>, 6> every_way{
    {{Way::threads, "on 8 threads"},
     {Way::replay, "through a replay"},
     {Way::save, "through a save"},
     {Way::region, "after a region's round trip"},
     {Way::bake, "from a baked folder"},
     {Way::shared, "on the clients of a host"}}};

/// Runs the plot plainly and in that way. It gives the first difference, or nothing.
std::string difference(const Plot& plot, Way way, Random& random);

/// What goes wrong with a behaviour while an actor that it names is away in a region, or nothing.
std::string loss_while_away(const Sketch& sketch);

/// The errors that a scene logs in its first steps, with no inputs.
std::string errors_of_running(const std::string& scene);

}  // namespace troupe::test
