#pragma once

// The known exceptions to "everything works with everything". The suite fails for one that is no
// longer needed, so this list can only shrink.

#include "crossing/ways.hpp"

#include <string_view>
#include <vector>

namespace troupe::test {

/// A world that has this type may differ when it is run in that way.
struct KnownException {
    std::string_view type;
    Way way;
    std::string_view reason;
};

inline const std::vector<KnownException> known_exceptions{
    {"CoolDown", Way::region, "it goes by the world's clock, so it runs out while it is away"},
};

}  // namespace troupe::test
