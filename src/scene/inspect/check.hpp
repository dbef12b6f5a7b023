#pragma once

#include "read/load_options.hpp"

#include <troupe/scene/scene.hpp>

namespace troupe::scene {

enum class Diagnosis : bool { no, yes };

/// The faults that loading the file into the world would find, including those in its prefabs and
/// its regions' files. A diagnosis adds what would go wrong once it runs.
std::vector<Fault> try_scene(World& world, const std::string& file, const LoadOptions& reading,
                             Diagnosis diagnosis = Diagnosis::no);

/// Whether the file is a valid scene that, with its prefabs and regions, needs a `SceneBaker`.
bool needs_baker(const Registry& registry, const std::string& file);

}  // namespace troupe::scene
