#pragma once

// The messages that every actor understands, and `Destroyed`, which reports an actor's death.

#include <troupe/core/describe.hpp>

#include <string>

namespace troupe {

/// Does what `Actor::set` does.
struct TROUPE_API Set {
    std::string property{};
    Value value{};

    static void describe(MessageType<Set>& type);
};

/// Does what `Actor::set_parent` does.
struct TROUPE_API SetParent {
    Actor parent{};
    bool keep_world = false;

    static void describe(MessageType<SetParent>& type);
};

/// Makes an instance of the prefab as a child of the actor.
struct TROUPE_API Spawn {
    Prefab prefab{};

    static void describe(MessageType<Spawn>& type);
};

/// Does what `Actor::destroy` does.
struct TROUPE_API Destroy {
    static void describe(MessageType<Destroy>& type);
};

/// Goes to a dead actor's wires and listeners, once, after its behaviours have stopped.
struct TROUPE_API Destroyed {
    Actor actor{};

    static void describe(MessageType<Destroyed>& type);
};

}  // namespace troupe
