#pragma once

// Resolves required behaviours: which types a list expands to, in which order, and with which
// set-ups.

#include <troupe/core/description.hpp>

#include <span>
#include <utility>
#include <vector>

namespace troupe::core {

using Descriptions = std::vector<const meta::BehaviourDescription*>;

/// Whether `type` is `base` or extends it.
bool extends(const meta::BehaviourDescription& type, const meta::BehaviourDescription& base);

/// A type in its place among an actor's behaviours.
struct Placed {
    const meta::BehaviourDescription* type = nullptr;
    /// The need whose set-up the type gets, or null.
    const meta::Need* set_up = nullptr;
};

class NeedGraph {
public:
    enum class Subsystems : bool { left_out, included };

    /// Adds a need from outside the type's description. Types that extend `type` also get the need.
    void require(const meta::BehaviourDescription& type, const meta::BehaviourDescription& need);

    /// The type's own needs and then those from `require`, each once.
    [[nodiscard]] Descriptions direct(const meta::BehaviourDescription& type) const;

    /// The listed types and all that they need, in the order in which they start. Throws `Error`
    /// for a cycle, or for two types that extend one base.
    [[nodiscard]] std::vector<Placed> resolve(const Descriptions& listed,
                                              Subsystems subsystems) const;

private:
    using Pair = std::pair<const meta::BehaviourDescription*, const meta::BehaviourDescription*>;
    std::vector<Pair> required_;
};

}  // namespace troupe::core
