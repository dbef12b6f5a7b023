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
    /// Lets the builder go on to another instance, once it has filled the last.
    void forget_made() {
        repeats_ = !made_.empty();
        made_.clear();
        assignments_seen_ = 0;
    }
    [[nodiscard]] std::size_t made() const { return made_.size(); }
    /// In order of creation.
    [[nodiscard]] std::vector<Actor> actors() const;

    /// Makes a tree, parents first, with the given name and tags. Returns null after a fault.
    Actor create(const Blueprint& top, Actor parent, std::string_view name, const core::Tags& tags,
                 std::string_view lane = {});
    /// Like `create`, but without the children.
    Actor create_one(const Blueprint& blueprint, Actor parent, std::string_view name,
                     const core::Tags& tags, std::string_view lane = {});
    /// Sets the fields of every actor made, and then their wires and bindings. Paths can lead to
    /// any of those actors.
    void fill();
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
    void fill_fields(const Blueprint& blueprint, Actor actor);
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
    /// From the second instance on: the values of its assignments, in the order of `fill`.
    std::vector<core::PlainValue> plain_values_;
    std::size_t assignments_seen_ = 0;
    bool repeats_ = false;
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
