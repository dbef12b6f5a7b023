#pragma once

#include "core/access.hpp"
#include "core/plans.hpp"
#include "core/values.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace troupe::core {

/// Makes actors that start together, in the order of their making, or else vanish. Their ids are
/// not used again, so that a handle which a setter has kept stays dead.
class SpawnBatch {
public:
    explicit SpawnBatch(World& world);
    SpawnBatch(const SpawnBatch&) = delete;
    SpawnBatch& operator=(const SpawnBatch&) = delete;
    /// Takes back all that was made, unless `finish` was called.
    ~SpawnBatch();

    /// Makes an actor, with its behaviours attached and set up. Throws `Error` past a limit.
    /// A root goes to the named lane, or else to the caller's. Only a caller that acts for no lane
    /// may make actors in others.
    Actor create(const Recipe& recipe, Actor parent, std::string_view name, Tags tags,
                 std::string_view lane = {});
    /// Paths in the plan's values are followed from `holder` now, and may throw `Error`.
    void wire(Actor holder, Actor target, const WirePlan& plan);
    /// Throws `Error` if an actor lacks its behaviour, or the format does not fit.
    void bind(Actor holder, Actor source, const BindingPlan& plan);
    /// They start now, or when the outermost callback returns.
    void finish();

    [[nodiscard]] const World& world() const;

private:
    /// What it has made in one lane.
    struct Share {
        Lane* lane;
        Key first_serial;
        Key discarded_before;
    };

    Engine& engine_;
    Lane& home_;
    std::size_t lanes_before_;
    std::vector<Share> shares_;
    std::vector<Actor> tops_;
    std::vector<Binder> binders_;
    bool finished_ = false;
};

/// While it lasts, a path from the root is tried under that actor first. No lane may be running.
class SceneRoot {
public:
    SceneRoot(World& world, Actor root);
    SceneRoot(const SceneRoot&) = delete;
    SceneRoot& operator=(const SceneRoot&) = delete;
    ~SceneRoot() { root_ = outer_; }

private:
    Actor& root_;
    Actor outer_;
};

}  // namespace troupe::core
