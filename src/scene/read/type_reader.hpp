#pragma once

#include "read/document.hpp"

#include <vector>

namespace troupe::scene {

/// Gives the world the types under the files' "messages" and "scripts", unless it has them already.
/// Throws `SceneError` if they are faulty, or if the load cannot change the world's types.
void read_types(const std::vector<Layer>& files);

}  // namespace troupe::scene
