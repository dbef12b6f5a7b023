#pragma once

#include "core/access.hpp"
#include "core/plans.hpp"
#include "core/values.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace troupe::core {

/// How many actors are worth making together. More would not stay in the processor's first cache.
inline constexpr std::size_t most_at_once = 128;

/// The name and tags of one of several new siblings.
struct Labels {
    std::string_view name;
    /// Never null.
    const Tags* tags;
};

/// Makes actors that either all start together, in creation order, or are all discarded. The ids of
/// discarded actors are not reused, so a handle that a setter has kept stays dead.
class TROUPE_API ActorBatch {
public:
    explicit ActorBatch(World& world);
    ActorBatch(const ActorBatch&) = delete;
    ActorBatch& operator=(const ActorBatch&) = delete;
    /// Discards everything that the batch made, unless `finish` was called.
    ~ActorBatch();

    /// Makes the first few of some siblings, with their behaviours attached and set up, and returns
    /// how many. If a limit is exceeded, it throws `Error` and makes none. Roots go to the named
    /// lane, or else to the caller's. Only a caller that acts for no lane may make actors in other
    /// lanes.
    std::size_t create_some(const Recipe& recipe, Actor parent, std::string_view lane,
                            std::span<const Labels> labels, std::span<Actor> made);
    Actor create(const Recipe& recipe, Actor parent, std::string_view name, const Tags& tags,
                 std::string_view lane = {}) {
        const Labels labels{name, &tags};
        Actor made;
        create_some(recipe, parent, lane, {&labels, 1}, {&made, 1});
        return made;
    }
    /// Makes room for that many more trees.
    void reserve(std::size_t trees) { tops_.reserve(tops_.size() + trees); }
    /// Paths in the plan's values are followed from `holder` now, and may throw `Error`.
    void wire(Actor holder, Actor target, const WirePlan& plan);
    /// Throws `Error` if an actor lacks its behaviour, or the format does not fit.
    void bind(Actor holder, BindingPlan plan);
    /// Starts the actors now, or when the outermost callback returns.
    void finish();

    [[nodiscard]] const World& world() const;

private:
    /// The state of a lane before the batch made its first actor there.
    struct LaneStart {
        Lane* lane;
        Key first_serial;
        Key discarded_before;
    };

    Engine& engine_;
    Lane& home_;
    std::size_t lanes_before_;
    std::vector<LaneStart> lane_starts_;
    std::vector<Actor> tops_;
    std::vector<Binder> binders_;
    bool finished_ = false;
};

/// While this object exists, a path from the root is first tried under `root`. No lane may be
/// running.
class TROUPE_API SceneRoot {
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
