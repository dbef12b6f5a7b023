#pragma once

#include "import/driver.hpp"

#include <string>

namespace troupe::import {

/// Decodes a picture that is in the model or beside it. One that is missing or unreadable gives a
/// warning, and a magenta chequerboard in its place.
[[nodiscard]] TextureData load_texture(Job& job, const std::string& reference);

}  // namespace troupe::import
