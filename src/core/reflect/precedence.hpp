#pragma once

#include "core/catalog.hpp"

#include <span>
#include <vector>

namespace troupe::core {

/// Which types must run before which, by their needs, `before` and `after`.
class Precedence {
public:
    /// `types` are in the order of their names. Throws `Error` if `before` and `after` form a
    /// cycle. A need that goes against them gives way.
    explicit Precedence(std::span<const Type* const> types);

    /// Again and again takes the first by name that waits for none of the rest. The types that are
    /// not in `chosen` pass constraints on, but hold nothing back.
    [[nodiscard]] std::vector<const Type*> sorted(std::vector<const Type*> chosen) const;

private:
    [[nodiscard]] std::vector<const Type*> meant_by(const meta::BehaviourDescription& named,
                                                    const Type& speaker) const;
    [[nodiscard]] bool precedes(const Type& first, const Type& second) const;
    void link(const Type& first, const Type& second);
    void demand(const Type& first, const Type& second);
    void follow_needs(const Type& type);

    Catalog::Types types_;
    /// By `Type::index`: all that must come later, and those that `before` and `after` named.
    std::vector<std::vector<bool>> later_;
    std::vector<std::vector<const Type*>> demanded_;
};

}  // namespace troupe::core
