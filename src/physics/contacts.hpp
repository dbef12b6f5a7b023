#pragma once

#include "dynamics.hpp"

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
    void report(Dynamics& dynamics);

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

    void find_patches(Dynamics& dynamics);
    void begin(std::span<const Patch> patches, Dynamics& dynamics);

    std::vector<Patch> patches_;
    /// By their ids.
    std::vector<Pair> touching_;
    std::vector<Pair> next_;
};

}  // namespace troupe::physics
