#pragma once

#include <troupe/scene/scene.hpp>

#include <cstdint>
#include <string>

namespace troupe {

/// Reads an input file, and has the world deliver each line in its step's input phase. Gives the
/// last step that the file names. Call it after loading the scene. Throws `SceneError`.
std::uint64_t play_inputs(World& world, const std::string& file);

}  // namespace troupe
