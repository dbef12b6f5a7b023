#pragma once

#include <troupe/core/compiler.hpp>

// Serialises fields for the network. A value is a tag and its contents, in the shape that a file
// would use, so that it can be validated like a value from a file.

#include "replica_table.hpp"

namespace troupe::net {

class TROUPE_API Values {
public:
    struct Property {
        const meta::BehaviourDescription* type;
        const meta::Field* field;
    };

    Values(World& world, ReplicaTable& replicas);

    /// Numbers the fields that are sent. Peers agree on their types when they connect, so the
    /// numbers stay as they are until the next connection.
    void number_fields();

    /// The fields that are sent, numbered alike on every peer that passes the handshake.
    [[nodiscard]] std::span<const Property> fields() const { return fields_; }
    [[nodiscard]] static bool is_pose(const meta::Field& field);
    /// Whether the field is among `fields`. Poses are sent separately.
    [[nodiscard]] static bool is_sent(const meta::Field& field);
    /// The sent fields of an actor with a given set of behaviours: each field's number, and the
    /// index of its behaviour.
    using Layout = std::vector<std::pair<std::uint32_t, std::size_t>>;
    [[nodiscard]] const Layout& layout_of(Actor actor);

    void write(ByteWriter& out, const Value& value) const;
    /// Writes the id of the nearest replicated actor at or above `actor`, and the path from there.
    void write(ByteWriter& out, Actor actor) const;
    /// An actor or prefab that does not exist here is read as null. These throw `MalformedBytes`.
    [[nodiscard]] Value read(ByteReader& in, int depth = 0) const;
    [[nodiscard]] Actor read_actor(ByteReader& in) const;

    /// These two throw `Error` for a value that a file could not hold, or that names a file, a
    /// prefab that is not loaded, or an actor by its path.
    void assign(Actor actor, const Property& property, Value value) const;
    [[nodiscard]] AnyMessage message(const meta::MessageDescription& type, Value with) const;

    /// Searches only the loaded prefabs, so that no peer can make another read a file. May be null.
    [[nodiscard]] Prefab loaded_prefab(std::string_view key) const;

private:
    World& world_;
    ReplicaTable& replicas_;
    std::vector<Property> fields_;
    /// Keyed by the address of the array that `ext::types_of` returns.
    std::map<const void*, Layout> layouts_;
    ext::Connection on_new_types_;
};

/// Follows a path down from `top`, or from the root if `top` is null. It never reaches a subsystem.
/// Below an actor, the path's segments are those that `path_segment` returns.
[[nodiscard]] Actor find_below(World& world, Actor top, std::string_view path);

}  // namespace troupe::net
