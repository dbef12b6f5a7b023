#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/scene/scene.hpp>

#include <cstdint>
#include <string>

namespace troupe {

struct ReplayOptions {
    /// If false, a recording's inputs are played and its hashes are not compared.
    bool compare = true;
    /// If false, the first difference is only a warning, and the inputs are played on.
    bool quits = true;
};

/// Reads an input file, and has the world deliver each line in its step's input phase. Returns the
/// last step that the file names. Call it after loading the scene. Throws `SceneError`.
///
/// For a recording, the result is the last recorded step, and the world is `replaying` until then.
/// If the world's hash differs from a recorded hash, the world logs an error that names the
/// differing types, and quits. If the run began from a save, and the world has not just loaded that
/// save, the recording's copy of it is loaded first.
TROUPE_API std::uint64_t play_inputs(World& world, const std::string& file,
                                     const ReplayOptions& options = {});

}  // namespace troupe
