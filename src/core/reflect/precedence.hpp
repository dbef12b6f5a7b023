#pragma once

#include "core/catalog.hpp"

#include <span>
#include <vector>

namespace troupe::core {

/// Which types must run before which, by their needs, `before` and `after`.
class Precedence {
public:
    /// `types` must be sorted by name. Throws `Error` if `before` and `after` form a cycle. They
    /// take priority over a need that conflicts with them.
    explicit Precedence(std::span<const Type* const> types);

    /// A topological sort, which repeatedly takes the first type by name that waits for no
    /// remaining type. Types that are not in `chosen` pass constraints on, but delay nothing
    /// themselves.
    [[nodiscard]] std::vector<const Type*> sorted(std::vector<const Type*> chosen) const;

private:
    [[nodiscard]] std::vector<const Type*> types_matching(const meta::BehaviourDescription& named,
                                                          const Type& declarer) const;
    [[nodiscard]] bool precedes(const Type& first, const Type& second) const;
    void link(const Type& first, const Type& second);
    void add_constraint(const Type& first, const Type& second);
    void follow_needs(const Type& type);

    Catalog::Types types_;
    /// Both are indexed by `Type::index`. `later_` has every type that must come later, and
    /// `constraints_` has those that `before` and `after` put later directly.
    std::vector<std::vector<bool>> later_;
    std::vector<std::vector<const Type*>> constraints_;
};

}  // namespace troupe::core
