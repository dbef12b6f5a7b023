#pragma once

#include "dynamics/broadphase.hpp"

#include <deque>
#include <set>

namespace troupe::physics {

/// Two actors that touch, as a save holds them. The first has the lower id.
struct Touch {
    Actor first{};
    Actor second{};

    static void describe(StructType<Touch>& type);
};

/// Tells actors when they start and stop touching. `ContactEnded` messages go before `Contact`
/// messages, and each kind is sent in order of id.
class Contacts {
public:
    /// Notes the bodies that have been in the trigger at any time in this step.
    void sense(Collider& trigger, const Broadphase& broadphase);
    /// `held` are the bodies that have been kept from falling in this step.
    void report(std::span<Collider* const> movers, const std::set<Actor>& held);

    /// The bodies that touch an actor which is away, and those that touch such bodies.
    [[nodiscard]] std::set<Actor> stranded() const;

    [[nodiscard]] std::vector<Touch> touching() const;
    void set_touching(const std::vector<Touch>& pairs);

private:
    using Ids = std::pair<std::uint64_t, std::uint64_t>;

    /// A pair of actors may have several patches.
    struct Patch {
        Ids ids{};
        /// The collider that the patch pushes.
        const Collider* body = nullptr;
        const ContactPatch* patch = nullptr;
    };
    struct Pair {
        Ids ids{};
        Touch actors{};
    };

    void add(const Collider& body, const ContactPatch& patch);
    void begin(std::span<const Patch> patches);

    std::deque<ContactPatch> sensed_;
    std::vector<Patch> patches_;
    /// Sorted by `ids`.
    std::vector<Pair> touching_;
    std::vector<Pair> next_;
};

}  // namespace troupe::physics
