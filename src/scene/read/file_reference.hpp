#pragma once

#include "read/source_text.hpp"

#include <cstdint>
#include <string>

namespace troupe::scene {

/// A JSON string that names a file.
struct FileReference {
    enum class Use : std::uint8_t {
        any,
        may_be_absent,
        slot,  ///< The game writes it, or loads what it wrote, so it is the player's.
        region,
        scene,
        origin,  ///< It is not a file, but the folder in which a save was made.
    };

    /// Of its opening quote.
    Place place;
    std::string written;
    /// Full paths: the file beside which it is looked for, and the one that it names.
    std::string beside;
    std::string file;
    Use use = Use::any;
};

}  // namespace troupe::scene
