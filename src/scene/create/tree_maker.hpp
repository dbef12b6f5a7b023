#pragma once

#include "read/blueprint.hpp"

#include <string_view>
#include <vector>

namespace troupe::scene {

/// Makes the actors of sealed blueprints, with their behaviours but without their values, and keeps
/// a list of them. An error that the world raises becomes a fault at the actor's place in its file.
class TreeMaker {
public:
    struct Made {
        const Blueprint* blueprint = nullptr;
        Actor actor;
    };

    TreeMaker(World& world, core::ActorBatch& batch, Faults& faults)
        : world_{world}, batch_{batch}, faults_{faults} {}

    /// Makes a tree, parents first, with the given name and tags. Returns null after a fault.
    Actor create(const Blueprint& top, Actor parent, std::string_view name, const core::Tags& tags,
                 std::string_view lane = {});
    /// Like `create`, but without the children.
    Actor create_one(const Blueprint& blueprint, Actor parent, std::string_view name,
                     const core::Tags& tags, std::string_view lane = {});
    /// Like `create`, but an actor with no children may wait for siblings with the same behaviours,
    /// since they are quicker to make together. The name, tags and lane must last until
    /// `create_waiting`.
    void create_soon(const Blueprint& top, Actor parent, std::string_view name,
                     const core::Tags& tags, std::string_view lane = {});
    void create_waiting();

    [[nodiscard]] std::size_t made() const { return made_.size(); }
    /// These two are in order of creation.
    [[nodiscard]] const std::vector<Made>& all_made() const { return made_; }
    [[nodiscard]] std::vector<Actor> actors() const;
    /// Null if the actor is not in the list. The search is linear.
    [[nodiscard]] const Blueprint* blueprint_of(Actor actor) const;

protected:
    /// Empties the list, and then makes that many copies of a tree.
    void create_afresh(const Blueprint& top, std::size_t count, Actor parent, std::string_view name,
                       const core::Tags& tags, std::string_view lane);

    World& world_;
    core::ActorBatch& batch_;
    Faults& faults_;
    std::vector<Made> made_;

private:
    const core::Recipe& recipe_of(const Blueprint& blueprint);
    void create_below(const Blueprint& top, Actor root);
    void wait(const Blueprint& blueprint, std::size_t copies, Actor parent, std::string_view lane,
              core::Labels labels);

    /// The last blueprint's own recipe, and the recipe that it stands for in this world.
    const core::Recipe* last_asked_ = nullptr;
    const core::Recipe* last_recipe_ = nullptr;
    /// The siblings that wait to be made.
    struct {
        Actor parent;
        std::string_view lane;
        std::vector<const Blueprint*> blueprints;
        std::vector<core::Labels> labels;
        std::vector<Actor> actors;
    } waiting_;
};

/// A blueprint's recipe in `catalog`, which may differ from the catalog that it was read with.
const core::Recipe& recipe_in(const core::Catalog& catalog, const Blueprint& blueprint);

}  // namespace troupe::scene
