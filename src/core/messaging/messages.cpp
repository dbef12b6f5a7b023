#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

namespace troupe {

void Set::describe(MessageType<Set>& type) {
    type.name("Set")
        .doc("Writes one of the actor's properties.")
        .field("property", &Set::property, {.doc = R"(Such as "position" or "Health.max")"})
        .field("value", &Set::value, {.doc = "As a scene would write it"});
}

void SetParent::describe(MessageType<SetParent>& type) {
    type.name("SetParent")
        .doc("Moves the actor in the tree.")
        .field("parent", &SetParent::parent, {.doc = "Null makes it a root"})
        .field("keep_world", &SetParent::keep_world, {.doc = "It stays where it is in the world"});
}

void Spawn::describe(MessageType<Spawn>& type) {
    type.name("Spawn")
        .doc("Makes an instance of a prefab as a child of the actor.")
        .field("prefab", &Spawn::prefab, {.doc = "What to make"});
}

void Destroy::describe(MessageType<Destroy>& type) {
    type.name("Destroy").doc("Destroys the actor and its subtree.");
}

void Destroyed::describe(MessageType<Destroyed>& type) {
    type.name("Destroyed")
        .doc("Goes to a dead actor's wires and listeners, once.")
        .field("actor", &Destroyed::actor, {.doc = "The actor that died"});
}

std::vector<core::Command> core::built_in_commands() {
    std::vector<Command> commands;
    const auto add = [&commands](const meta::MessageDescription& type, Command command) {
        commands.resize(std::max<std::size_t>(commands.size(), type.id + 1));
        commands[type.id] = command;
    };
    add(message_description<Set>(), [](World&, Actor actor, const void* message) {
        const auto& set = *static_cast<const Set*>(message);
        actor.set(set.property, set.value);
    });
    add(message_description<SetParent>(), [](World&, Actor actor, const void* message) {
        const auto& move = *static_cast<const SetParent*>(message);
        actor.set_parent(move.parent, move.keep_world);
    });
    add(message_description<Spawn>(), [](World& world, Actor actor, const void* message) {
        world.spawn(static_cast<const Spawn*>(message)->prefab, {.parent = actor});
    });
    add(message_description<Destroy>(), [](World&, Actor actor, const void*) { actor.destroy(); });
    return commands;
}

}  // namespace troupe
