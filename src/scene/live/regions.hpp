#pragma once

#include "scene/live/draft.hpp"

namespace troupe::detail {

/// Brings the regions up to the draft, and to the files that they now name. One whose actors are
/// all there is revised like a scene; any other forgets them, and streams in afresh. `scene` has
/// the actors that are not theirs.
void revise_regions(World& world, Assembly& assembly, Following& following, const Draft& draft,
                    const Cast& scene, const std::function<Workshop&()>& workshop, Faults& faults);

}  // namespace troupe::detail
