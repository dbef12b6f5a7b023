#pragma once

#include "create/tree_maker.hpp"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// Makes actors from blueprints, and gives them their values, wires and bindings.
class Builder : public TreeMaker {
public:
    /// A prefab that is only being checked is not part of a tree yet. A path that leads out of it
    /// is then ignored, or causes a warning if it starts at the root of a scene.
    enum class Paths : std::uint8_t { strict, prefab_in_scene, prefab_alone };

    Builder(World& world, core::ActorBatch& batch, Faults& faults, Paths paths = Paths::strict)
        : TreeMaker{world, batch, faults}, paths_{paths} {}

    /// Called for a path that does not resolve, with its holder's index among the actors made.
    /// Returns the intended actor, a null actor if that is gone, or nothing if the path is wrong.
    using PathFallback = std::function<std::optional<Actor>(std::size_t, std::string_view)>;
    void set_fallback(PathFallback fallback) { fallback_ = std::move(fallback); }
    /// Sets a fallback that treats every actor outside the tree as gone.
    void skip_outside_paths();

    /// Sets the fields of every actor made, and then their wires and bindings. Paths can lead to
    /// any of those actors.
    void fill() { fill_copies(1); }
    /// Forgets the actors made so far, and then creates and fills up to `most_at_once` instances of
    /// a prefab. They follow one another in `all_made`, and each property is set on all of them in
    /// turn.
    void make_instances(const Blueprint& top, std::size_t count, Actor parent,
                        std::string_view name, const core::Tags& tags, std::string_view lane);
    /// Whether filling the actors called a setter of a user's type. Such a setter may spawn, send
    /// or
    /// draw random numbers, so the order of its calls can change the world.
    [[nodiscard]] bool has_run_users_setters() const;
    /// Call after `fill`. Warns of each wire whose target does not handle the message, or lacks the
    /// property that the wire sets.
    void check_wires();

    /// The files that `holds_scene` properties name, each with its actor.
    [[nodiscard]] std::vector<std::pair<Actor, std::string>> held_scenes() const;

private:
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

    /// Gives each reading its source, and returns whether all were found.
    bool follow_all(Actor holder, const std::vector<WrittenPath>& paths,
                    std::vector<core::Reading>& readings);

    Paths paths_;
    PathFallback fallback_;
    unsigned hints_ = 0;
};

/// Returns "; did you mean …" for a path that does not resolve.
std::string hint_for(const World& world, Actor holder, std::string_view path);

/// Replaces each path in a value with the actor that `find` returns, if it returns one.
void replace_paths(Value& value, const meta::Field& field,
                   const std::function<std::optional<Actor>(std::string_view)>& find);

/// Writes one value, or records why it was refused.
void assign(const Assignment& assignment, Behaviour& behaviour, Faults& faults);

}  // namespace troupe::scene
