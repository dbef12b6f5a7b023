#pragma once

#include <troupe/scene/scene.hpp>

#include <cstdint>
#include <string>

namespace troupe {

struct ReplayOptions {
    /// If false, a recording's inputs are played and its hashes are not compared.
    bool compare = true;
};

/// Reads an input file, and has the world deliver each line in its step's input phase. Gives the
/// last step that the file names. Call it after loading the scene. Throws `SceneError`.
///
/// For a recording that is the last recorded step. Until then the world is `replaying`, and if its
/// hash differs from a recorded one, it logs an error that says in which types, and quits.
std::uint64_t play_inputs(World& world, const std::string& file, const ReplayOptions& options = {});

}  // namespace troupe
