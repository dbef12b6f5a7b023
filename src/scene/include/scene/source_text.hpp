#pragma once

// Reading the text of a scene, a save or an input file.

#include "json/source.hpp"

#include <troupe/core/compiler.hpp>
#include <troupe/scene/scene.hpp>

#include <string>

namespace troupe::scene {

using json::Place;
using json::Source;
using json::SourceText;

/// For a fault about a file that has not been read.
TROUPE_API Place place_of_file(const std::string& file);

/// Takes UTF-8, or UTF-16 with a byte-order mark. Throws `Error` with the cause.
TROUPE_API Source source_of(const std::string& file, std::string bytes, const Limits& limits);
/// The same for the bytes that are in the file.
TROUPE_API Source read_source(const std::string& file, const Limits& limits);

}  // namespace troupe::scene
