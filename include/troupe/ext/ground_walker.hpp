#pragma once

#include <troupe/core/compiler.hpp>

namespace troupe::ext {

/// A behaviour `provides` this interface if it keeps its actor on the ground, as `Character` does.
/// `Follow` then steers the actor only horizontally.
class TROUPE_API GroundWalker {
public:
    [[nodiscard]] virtual bool is_walking() const = 0;

protected:
    ~GroundWalker() = default;
};

}  // namespace troupe::ext
