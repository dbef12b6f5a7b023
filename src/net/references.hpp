#pragma once

// How one peer names an actor to another. The number in a name such as "crate#12" is the actor's
// id, which differs from peer to peer, so it is never sent as it is.

#include <troupe/core/world.hpp>

#include <optional>

namespace troupe::net {

/// A name without the number that the world has added.
[[nodiscard]] std::string plain_name(const std::string& name);

/// The path segment for a child, which is normally its name. A numbered name is replaced by "#" and
/// the child's index among those of its siblings that `count`.
[[nodiscard]] std::string path_segment(Actor child, bool (*counts)(Actor) = nullptr);

/// Visits parents first, with each actor's path from `top`. It descends only where `visit` returns
/// true.
void each_below(Actor top, const std::function<bool(Actor, const std::string&)>& visit);

/// Follows a path down from `top`, or from the root if `top` is null. It never reaches a subsystem.
/// Below an actor, the path's segments are those that `path_segment` returns.
[[nodiscard]] Actor find_below(World& world, Actor top, std::string_view path);

/// Counts ids from the first actor of the present scene, so that the scene's own actors have the
/// same numbers on every peer, whatever each had loaded before.
class SceneIds {
public:
    explicit SceneIds(World& world) : world_{world} {}

    /// Call this before a new scene's first step, if it may be shared. Further calls do nothing.
    void note_scene();
    /// A save has the offsets, which are by lane. There are none in a world's first scene.
    [[nodiscard]] const std::vector<std::uint64_t>& offsets() const { return offsets_; }
    void restore(std::vector<std::uint64_t> offsets);

    /// Each rewrites the numbers in a path.
    [[nodiscard]] std::string to_shared(std::string_view path) const { return shift(path, false); }
    [[nodiscard]] std::string to_own(std::string_view path) const { return shift(path, true); }

private:
    [[nodiscard]] std::string shift(std::string_view path, bool adds) const;

    World& world_;
    std::vector<std::uint64_t> offsets_;
    /// The world's `load_count` when the offsets were taken.
    std::optional<std::uint64_t> load_;
};

}  // namespace troupe::net
