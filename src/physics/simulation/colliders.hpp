#pragma once

#include "dynamics/dynamics.hpp"
#include "simulation/member_table.hpp"
#include "simulation/placement.hpp"

#include <troupe/ext/feeds.hpp>
#include <troupe/ext/hooks.hpp>

#include <array>
#include <optional>
#include <vector>

namespace troupe::physics {

class Simulation;

/// Keeps a collider in sync with each `Shape` and `Body` as they are changed, enabled, disabled,
/// moved, scaled or reparented. Use it only while no lane runs.
class Colliders {
public:
    Colliders(Simulation& simulation, World& world, Dynamics& dynamics);

    [[nodiscard]] MemberTable& members() { return members_; }
    [[nodiscard]] const MemberTable& members() const { return members_; }
    /// Marks the member's colliders to be rebuilt.
    void mark_stale(Member& member);

    /// See the methods of `Simulation` that have these names. `catch_up` returns false if a `sync`
    /// is needed. After that `sync`, call `watch` to prepare for the next `catch_up`.
    void sync();
    [[nodiscard]] bool catch_up();
    void watch();
    [[nodiscard]] bool was_switched(Actor actor) const;

    void notice_moves();
    /// Takes a collider out of the world, since it has gone too far.
    void lose(Collider& collider);

    /// Rises whenever a collider that counts among the `ext::StaticShapes` comes, goes or changes.
    [[nodiscard]] std::uint64_t static_revision() const { return static_revision_; }
    /// Finds which kinematic bodies count among them. Call it after `sync`.
    void notice_resting_bodies();

    /// Brings the next two lists up to date.
    void list_movers();
    [[nodiscard]] const std::vector<Collider*>& movers() const { return movers_; }
    [[nodiscard]] const std::vector<const Member*>& triggers() const { return triggers_; }

private:
    void notice_switches();
    void note_change(Collider& collider, bool is_static);

    void follow_move(Member& member);
    void follow_move(Member& member, Collider& collider);
    void put(Collider& collider, const Placement& placement, bool was_in_world);

    void find_compound(Member& member);

    void rebuild_stale();
    void rebuild(Member& member);
    void rebuild(Member& member, std::unique_ptr<Collider>& collider, std::optional<Role> role);
    static void take_body(Collider& collider, Body* body);
    void make_solid(const Member& member, Collider& collider);

    World& world_;
    Dynamics& dynamics_;
    MemberTable members_;
    ext::Feed moves_;
    std::array<ext::Connection, 3> hooks_;
    /// The actors that may have been enabled, disabled, made dormant or woken since the last
    /// `sync`.
    std::vector<Actor> switched_;
    std::vector<Member*> stale_;
    /// The actors whose shapes are disabled or are parts of a compound. `catch_up` polls them until
    /// the next `sync`.
    std::optional<std::vector<Actor>> watched_;
    /// The dynamic and kinematic colliders, parents first; and the triggers.
    std::vector<Collider*> movers_;
    std::vector<const Member*> triggers_;
    bool movers_listed_ = true;
    std::uint64_t static_revision_ = 0;
};

}  // namespace troupe::physics
