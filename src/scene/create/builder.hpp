#pragma once

#include "read/blueprint.hpp"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// Turns sealed blueprints into actors. An error that the world raises becomes a fault at the
/// corresponding place in the file.
class Builder {
public:
    /// How many actors are worth making together. More would not stay in the cache.
    static constexpr std::size_t most_at_once = 128;

    /// A prefab that is only being checked is not part of a tree yet. A path that leads out of it
    /// is then ignored, or causes a warning if it starts at the root of a scene.
    enum class Paths : std::uint8_t { strict, prefab_in_scene, prefab_alone };

    Builder(World& world, core::ActorBatch& batch, Faults& faults, Paths paths = Paths::strict)
        : world_{world}, batch_{batch}, faults_{faults}, paths_{paths} {}

    /// Called for a path that does not resolve, with its holder's index among the actors made.
    /// Returns the intended actor, a null actor if that is gone, or nothing if the path is wrong.
    using PathFallback = std::function<std::optional<Actor>(std::size_t, std::string_view)>;
    void set_fallback(PathFallback fallback) { fallback_ = std::move(fallback); }
    /// Sets a fallback that treats every actor outside the tree as gone.
    void skip_outside_paths();
    [[nodiscard]] std::size_t made() const { return made_.size(); }
    /// In order of creation.
    [[nodiscard]] std::vector<Actor> actors() const;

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
    /// Sets the fields of every actor made, and then their wires and bindings. Paths can lead to
    /// any of those actors.
    void fill() { fill_copies(1); }
    /// Forgets the actors made so far, and then creates and fills up to `most_at_once` instances of
    /// a prefab. They follow one another in `all_made`, and each property is set on all of them in
    /// turn.
    void make_instances(const Blueprint& top, std::size_t count, Actor parent,
                        std::string_view name, const core::Tags& tags, std::string_view lane);
    /// Such a setter may spawn, send or draw random numbers, so the order of its calls can show.
    [[nodiscard]] bool has_run_users_setters() const;
    /// Call after `fill`. Warns of each wire whose target does not handle the message, or lacks the
    /// property that the wire sets.
    void check_wires();

    /// The files that `holds_scene` properties name, each with its actor.
    [[nodiscard]] std::vector<std::pair<Actor, std::string>> held_scenes() const;

    /// Null if this builder did not make the actor. The search is linear.
    [[nodiscard]] const Blueprint* blueprint_of(Actor actor) const;

    struct Made {
        const Blueprint* blueprint = nullptr;
        Actor actor;
    };
    [[nodiscard]] const std::vector<Made>& all_made() const { return made_; }

private:
    const core::Recipe& recipe_of(const Blueprint& blueprint);
    void create_below(const Blueprint& top, Actor root);
    void wait(const Blueprint& blueprint, std::size_t copies, Actor parent, std::string_view lane,
              core::Labels labels);
    void fill_copies(std::size_t copies);
    /// Sets a field of every `stride`th actor, from the one at `first`.
    void fill_column(const Assignment& assignment, std::size_t first, std::size_t stride);
    void fill_field(const Assignment& assignment, Behaviour& owner);
    void connect(const Blueprint& blueprint, Actor actor);
    void set(const Assignment& assignment, Behaviour& behaviour);
    void join(const Wire& wire, Actor holder);
    [[nodiscard]] std::optional<Actor> fallback(Actor holder, std::string_view path) const;
    /// Replaces each path that does not resolve with the actor that the fallback returns.
    void apply_fallback(Actor holder, Value& value, const meta::Field& field) const;
    [[nodiscard]] Wire with_fallback(Actor holder, Wire wire) const;
    /// Returns null after a fault, or for a path that is ignored.
    Actor follow(Actor holder, const std::string& path, const Place& place);

    World& world_;
    core::ActorBatch& batch_;
    Faults& faults_;
    Paths paths_;
    PathFallback fallback_;
    std::vector<Made> made_;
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
    unsigned hints_ = 0;
};

/// Returns "; did you mean …" for a path that does not resolve.
std::string hint_for(const World& world, Actor holder, std::string_view path);

/// Replaces each path in a value with the actor that `find` returns, if it returns one.
void replace_paths(Value& value, const meta::Field& field,
                   const std::function<std::optional<Actor>(std::string_view)>& find);

/// A blueprint's recipe in `catalog`, which may differ from the catalog that it was read with.
const core::Recipe& recipe_in(const core::Catalog& catalog, const Blueprint& blueprint);

/// Writes one value, or records why it was refused.
void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults);

}  // namespace troupe::scene
