#pragma once

#include "live/revision.hpp"

namespace troupe::scene {

/// The new scene without the actors that can make no difference to whether it is valid. It has
/// those that are not settled, and those that their paths may lead to.
[[nodiscard]] ScenePlan changed_part(const Revision& revision);

}  // namespace troupe::scene
