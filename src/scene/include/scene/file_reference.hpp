#pragma once

#include "scene/source_text.hpp"

#include <cstdint>
#include <string>

namespace troupe::scene {

/// A JSON string that names a file.
struct FileReference {
    enum class Use : std::uint8_t {
        any,
        may_be_absent,
        slot,  ///< The player's file: the game writes it, or loads what it wrote.
        region,
        scene,
        origin,  ///< Not a file, but the folder in which a save was made.
    };

    /// The place of the string's opening quote.
    Place place;
    std::string written;
    /// Full paths: the file that the name is relative to, and the file that it names.
    std::string beside;
    std::string file;
    Use use = Use::any;
};

}  // namespace troupe::scene
