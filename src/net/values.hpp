#pragma once

// Fields on the wire. A value is a tag and its contents, shaped as a file would write it, so that
// it can be checked as a file's is.

#include "replica_table.hpp"

namespace troupe::net {

class Values {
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
    /// As one of the `fields`. A pose goes in another way.
    [[nodiscard]] static bool is_sent(const meta::Field& field);
    /// Those of an actor with this table: each one's number, and its behaviour's place.
    using Layout = std::vector<std::pair<std::uint32_t, std::size_t>>;
    [[nodiscard]] const Layout& layout_of(Actor actor);

    void write(ByteWriter& out, const Value& value) const;
    /// As the nearest replicated actor from it upward, and the path from there.
    void write(ByteWriter& out, Actor actor) const;
    /// What is not here comes out null. These throw `MalformedBytes`.
    [[nodiscard]] Value read(ByteReader& in, int depth = 0) const;
    [[nodiscard]] Actor read_actor(ByteReader& in) const;

    /// These two throw `Error` for a value that a file could not hold, or that names a file, a
    /// prefab that is not loaded, or an actor by its path.
    void assign(Actor actor, const Property& property, Value value) const;
    [[nodiscard]] AnyMessage message(const meta::MessageDescription& type, Value with) const;

    /// Only among those that are loaded, so that no peer can make another read a file. May be null.
    [[nodiscard]] Prefab loaded_prefab(std::string_view key) const;

private:
    World& world_;
    ReplicaTable& replicas_;
    std::vector<Property> fields_;
    /// By the array of `ext::types_of`.
    std::map<const void*, Layout> layouts_;
    ext::Connection on_new_types_;
};

/// Follows a path down from an actor, or with none from the root. It never reaches a subsystem.
/// Below an actor, the path's steps are those of `step_to`.
[[nodiscard]] Actor find_below(World& world, Actor top, std::string_view path);

}  // namespace troupe::net
