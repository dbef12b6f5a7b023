#pragma once

// A module can use another module's behaviour or subsystem without linking to it or knowing its
// name. Both modules include the header of an abstract class. One module implements the class, and
// the other looks it up:
//
//     ext::provides<Lockable>(type);  // In Door::describe.
//
//     if (Lockable* door = ext::find<Lockable>(actor)) {
//         door->lock();
//     }

#include <troupe/core/describe.hpp>

#include <string_view>
#include <typeinfo>
#include <vector>

namespace troupe::ext {

/// Declares that the type implements `I`. Call it from `describe`.
template <class I, class T>
void provides(BehaviourType<T>& type) {
    type.description().interfaces.push_back({typeid(I).name(), [](Behaviour& self) -> void* {
                                                 return static_cast<I*>(&static_cast<T&>(self));
                                             }});
}

/// The same, for an interface that a part of the behaviour implements. `Part` is a function with no
/// captures, from the behaviour to that part.
template <class I, class T, class Part>
void provides(BehaviourType<T>& type, Part /*part*/) {
    type.description().interfaces.push_back(
        {typeid(I).name(),
         [](Behaviour& self) -> void* { return static_cast<I*>(&Part{}(static_cast<T&>(self))); }});
}

/// Whether looking for a subsystem starts it.
enum class Start : std::uint8_t { no, yes };

/// The templates below call these functions with the interface's mangled name.
[[nodiscard]] TROUPE_API void* find_interface(Actor actor, std::string_view name);
[[nodiscard]] TROUPE_API std::vector<void*> find_interfaces(World& world, std::string_view name,
                                                            Start start);

/// The first of the actor's behaviours that provides `I`, or null. The rules of `Actor::get` apply.
template <class I>
[[nodiscard]] I* find(Actor actor) {
    return static_cast<I*>(find_interface(actor, typeid(I).name()));
}

/// The subsystems that provide `I`, in the order in which subsystems run.
template <class I>
[[nodiscard]] std::vector<I*> find_all(World& world, Start start = Start::yes) {
    std::vector<I*> all;
    for (void* found : find_interfaces(world, typeid(I).name(), start)) {
        all.push_back(static_cast<I*>(found));
    }
    return all;
}

/// The first subsystem that provides `I`, or null.
template <class I>
[[nodiscard]] I* find(World& world, Start start = Start::yes) {
    const std::vector<I*> all = find_all<I>(world, start);
    return all.empty() ? nullptr : all.front();
}

}  // namespace troupe::ext
