#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

namespace troupe {

void Set::describe(MessageType<Set>& type) {
    type.name("Set")
        .doc("Writes one of the actor's properties.")
        .field("property", &Set::property, {.doc = R"(Such as "position" or "Health.max")"})
        .field("value", &Set::value, {.doc = "The new value, written as in a scene file"});
}

void SetParent::describe(MessageType<SetParent>& type) {
    type.name("SetParent")
        .doc("Gives the actor a new parent.")
        .field("parent", &SetParent::parent, {.doc = "The new parent; null makes the actor a root"})
        .field("keep_world", &SetParent::keep_world,
               {.doc = "If true, the actor keeps its pose in world space"});
}

void Spawn::describe(MessageType<Spawn>& type) {
    type.name("Spawn")
        .doc("Makes an instance of a prefab as a child of the actor.")
        .field("prefab", &Spawn::prefab, {.doc = "The prefab to spawn"});
}

void Destroy::describe(MessageType<Destroy>& type) {
    type.name("Destroy").doc("Destroys the actor and its subtree.");
}

void Destroyed::describe(MessageType<Destroyed>& type) {
    type.name("Destroyed")
        .doc("Sent once to an actor's wires and listeners when the actor is destroyed.")
        .field("actor", &Destroyed::actor, {.doc = "The actor that was destroyed"});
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
