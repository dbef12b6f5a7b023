#pragma once

#include "read/scene_reader.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <span>

namespace troupe::scene {

/// The actors that a plan makes, as a flat list, parents first. Node 0 holds the roots, and is
/// never made.
class FlatScene {
public:
    static constexpr std::uint32_t none = ~0U;

    struct Node {
        const Blueprint* blueprint = nullptr;
        const core::Type* unfolded_by = nullptr;
        std::uint32_t parent = none;
        /// The first node after its subtree.
        std::uint32_t end = 0;
        std::uint32_t root = 0;
        /// Where the scene's object for the actor begins, if it has one. A blueprint that has
        /// outlasted an edit has its place in an older text.
        std::uint32_t offset = 0;
        /// Whether an earlier sibling has the name that a prefab gives it, so that it is numbered.
        bool is_numbered = false;
    };

    /// An instance has one root, whose name, lane, pose and parent were chosen by its spawner.
    enum class Kind : std::uint8_t { scene, region, instance };

    explicit FlatScene(ScenePlan of, Kind made_as = Kind::scene);
    explicit FlatScene(std::shared_ptr<const Blueprint> instance);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
    [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
    [[nodiscard]] const std::string& name(std::uint32_t node) const;
    [[nodiscard]] std::string_view lane(std::uint32_t node) const;
    [[nodiscard]] std::vector<std::uint32_t> children(std::uint32_t node) const;
    /// The node that a path leads to, or `none` if it leads nowhere or out of the scene. Not
    /// thread-safe.
    [[nodiscard]] std::uint32_t follow(std::uint32_t node, std::string_view path) const;

    const ScenePlan plan;
    const Kind kind;

private:
    void mark_numbered();

    std::vector<Node> nodes_;
    /// Filled on first use.
    mutable boost::unordered_flat_map<std::pair<std::uint32_t, std::string_view>, std::uint32_t>
        named_;
};

/// The actors of a `FlatScene`, by node. Node 0 has the parent of the roots, or null.
using ActorList = std::vector<Actor>;

/// The actor that a path names in the files, wherever that actor is now. Null if it is dead.
Actor follow(const FlatScene& flat, const ActorList& actor_list, std::uint32_t node,
             std::string_view path);

}  // namespace troupe::scene
