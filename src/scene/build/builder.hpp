#pragma once

#include "read/blueprint.hpp"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// Turns sealed blueprints into actors. What the world refuses becomes a fault at its place.
class Builder {
public:
    /// A prefab that is only being checked has no place in a tree yet. A path that leaves it is
    /// then let be, or earns a warning if it starts at the root of a scene.
    enum class Paths : std::uint8_t { strict, prefab_in_scene, prefab_alone };

    Builder(World& world, core::SpawnBatch& batch, Faults& faults, Paths paths = Paths::strict)
        : world_{world}, batch_{batch}, faults_{faults}, paths_{paths} {}

    /// Asked about a path that leads nowhere, with its holder's place among the actors made. It
    /// gives the actor that was meant, null if that is gone, or nothing if the path is at fault.
    using PathFallback = std::function<std::optional<Actor>(std::size_t, std::string_view)>;
    void set_fallback(PathFallback fallback) { fallback_ = std::move(fallback); }
    /// A detour that takes whatever lies outside the tree for gone.
    void skip_outside_paths();
    [[nodiscard]] std::size_t made() const { return made_.size(); }
    /// In the order of their making.
    [[nodiscard]] std::vector<Actor> actors() const;

    /// Makes a tree, parents first, under the given name and tags. Null after a fault.
    Actor create(const Blueprint& top, Actor parent, std::string_view name, core::Tags tags,
                 std::string_view lane = {});
    /// The same without its children.
    Actor create_one(const Blueprint& blueprint, Actor parent, std::string_view name,
                     core::Tags tags, std::string_view lane = {});
    /// Sets the fields of all that was made, and then its wires and bindings. Paths can lead to
    /// any of it.
    void fill();
    /// After `fill`: warns of each wire whose target takes no such message, or lacks what it sets.
    void check_wires();

    /// The files that `holds_scene` properties name, each with its actor.
    [[nodiscard]] std::vector<std::pair<Actor, std::string>> held_scenes() const;

    /// Null if it did not make that actor. It looks through them all.
    [[nodiscard]] const Blueprint* blueprint_of(Actor actor) const;

    struct Made {
        const Blueprint* blueprint = nullptr;
        Actor actor;
    };
    [[nodiscard]] const std::vector<Made>& all_made() const { return made_; }

private:
    void set(const Assignment& assignment, Behaviour& behaviour);
    void join(const Wire& wire, Actor holder);
    [[nodiscard]] std::optional<Actor> fallback(Actor holder, std::string_view path) const;
    /// Puts actors in place of the paths that need a detour.
    void apply_fallback(Actor holder, Value& value, const meta::Field& field) const;
    [[nodiscard]] Wire with_fallback(Actor holder, Wire wire) const;
    /// Null after a fault, or for a path that is let be.
    Actor follow(Actor holder, const std::string& path, const Place& place);

    World& world_;
    core::SpawnBatch& batch_;
    Faults& faults_;
    Paths paths_;
    PathFallback fallback_;
    std::vector<Made> made_;
    unsigned hints_ = 0;
};

/// "; did you mean …" for a path that leads nowhere.
std::string hint_for(const World& world, Actor holder, std::string_view path);

/// Puts the actor that `find` gives in place of each path in a value, where it gives one.
void replace_paths(Value& value, const meta::Field& field,
                   const std::function<std::optional<Actor>(std::string_view)>& find);

/// A blueprint's recipe in that catalog, which need not be the one that it was read with.
const core::Recipe& recipe_in(const core::Catalog& catalog, const Blueprint& blueprint);

/// Writes one value, or records why it was refused.
void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults);

}  // namespace troupe::scene
