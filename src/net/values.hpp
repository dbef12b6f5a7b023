#pragma once

#include <troupe/core/compiler.hpp>

// Serialises fields for the network. A value is a tag and its contents, in the shape that a file
// would use, so that it can be validated like a value from a file.

#include "replica_table.hpp"

namespace troupe::net {

class TROUPE_API Values {
public:
    Values(World& world, ReplicaTable& replicas) : world_{world}, replicas_{replicas} {}

    void write(ByteWriter& out, const Value& value) const;
    /// Writes the message's name, and a map of its fields.
    void write_message(ByteWriter& out, const AnyMessage& message) const;
    /// Writes the id of the nearest replicated actor at or above `actor`, and the path from there.
    void write(ByteWriter& out, Actor actor) const;
    /// An actor or prefab that does not exist here is read as null, and is counted in `misses`.
    /// These throw `MalformedBytes`.
    [[nodiscard]] Value read(ByteReader& in, int depth = 0) const;
    [[nodiscard]] Actor read_actor(ByteReader& in) const;
    [[nodiscard]] std::uint64_t misses() const { return misses_; }

    /// The same two for an actor, with the bytes as a text.
    [[nodiscard]] std::string reference_to(Actor actor) const;
    [[nodiscard]] Actor resolve(std::string_view reference) const;

    /// A field's value, with its files named as every copy of the game would name them.
    [[nodiscard]] Value portable(const meta::Field& field, Value value) const;

    /// These two throw `Error` for a value that a file could not hold, or that names a prefab that
    /// is not loaded, or an actor by its path. A field may name the game's own files, and a message
    /// may name none.
    /// `assign` returns whether the field had another value.
    bool assign(Actor actor, const Property& property, Value value) const;
    [[nodiscard]] AnyMessage message(const meta::MessageDescription& type, Value with) const;

private:
    World& world_;
    ReplicaTable& replicas_;
    mutable std::uint64_t misses_ = 0;
};

}  // namespace troupe::net
