#pragma once

#include "dynamics.hpp"

#include <set>

namespace troupe::physics {

/// Two actors that touch, as a save holds them. The first has the lower id.
struct Touch {
    Actor first{};
    Actor second{};

    static void describe(StructType<Touch>& type);
};

/// Tells actors when they begin and cease to touch: the ends first, and each kind by their ids.
class Contacts {
public:
    /// `held` are the bodies that have been kept from falling in this step.
    void report(Dynamics& dynamics, const std::set<Actor>& held);

    /// The bodies that touch an actor which is away, and those that touch such bodies.
    [[nodiscard]] std::set<Actor> stranded() const;
    /// The body has been put somewhere else, so it no longer touches what is away.
    void note_teleport(Actor body) { teleported_.push_back(body); }

    [[nodiscard]] std::vector<Touch> touching() const;
    void set_touching(const std::vector<Touch>& pairs);

private:
    using Ids = std::pair<std::uint64_t, std::uint64_t>;

    /// One of Bullet's manifolds. A pair with a compound may have several.
    struct Patch {
        Ids ids{};
        int manifold = 0;

        auto operator<=>(const Patch&) const = default;
    };
    struct Pair {
        Ids ids{};
        Touch actors{};
    };

    /// A region holds one of the two still and the other has not moved, so they touch as they did.
    [[nodiscard]] bool is_suspended(const Touch& touch, const std::set<Actor>& held) const;
    [[nodiscard]] bool was_teleported(Actor body) const;
    void find_patches(Dynamics& dynamics);
    void begin(std::span<const Patch> patches, Dynamics& dynamics);

    std::vector<Patch> patches_;
    /// By their ids.
    std::vector<Pair> touching_;
    std::vector<Pair> next_;
    std::vector<Actor> teleported_;
};

}  // namespace troupe::physics
