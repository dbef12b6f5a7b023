#pragma once

// Functions with which a type describes its role to the scene loader and the network. Call them at
// the end of `describe`.

#include <troupe/core/describe.hpp>

#include <initializer_list>
#include <string_view>

namespace troupe::ext {

/// Lets files and `Actor::set` write the type's properties directly on the actor, like "position".
/// Writing such a property adds the behaviour. `rank` orders the behaviours that are added this
/// way.
template <class T>
void mark_well_known(BehaviourType<T>& type, int rank) {
    type.description().well_known_rank = rank;
    for (meta::Field& field : type.description().fields) {
        field.well_known = !field.state;
    }
}

/// Declares that the `AssetPath` property names a prefab or a model. The scene loader adds that
/// file's children to the actor, so that `overrides` and paths can reach them. The loader then
/// writes the same path to the `state` field, to record that it has added them.
template <class T>
void mark_unfolds(BehaviourType<T>& type, std::string_view property, std::string_view state) {
    type.description().unfolds = detail::described_field(type.description(), property).name;
    type.description().unfolded = detail::described_field(type.description(), state).name;
}

/// Declares that the `AssetPath` property names a scene that the behaviour will load under its
/// actor. `troupe check` then tries that scene under the actor.
template <class T>
void mark_holds_scene(BehaviourType<T>& type, std::string_view property) {
    detail::described_field(type.description(), property).holds_scene = true;
}

/// Lets an address leave out the name of a property that is a map, so that "Variables.bar" stands
/// for "Variables.values.bar".
template <class T>
void mark_entries(BehaviourType<T>& type, std::string_view property) {
    type.description().entries = detail::described_field(type.description(), property).name;
}

/// Declares that these fields hold other types' fields in saved form, so a replay does not compare
/// them.
template <class T>
void mark_opaque(StructType<T>& type, std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields) {
        detail::described_field(type.description(), field).opaque = true;
    }
}

/// Declares that each peer advances these replicated fields by itself, as it does a clip's time.
/// The host sends them to a client that catches up, and a struct's also when another member
/// changes.
void mark_drifting(auto& type, std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields) {
        detail::described_field(type.description(), field).drifts = true;
    }
}

/// Keeps a message's field out of recordings and traces. It must not affect the world.
template <class T>
void mark_secret(MessageType<T>& type, std::string_view field) {
    detail::described_field(type.description(), field).secret = true;
}

/// Declares that the state fields described so far mirror the player's devices, so `LoadGame`
/// leaves them unchanged.
template <class T>
void mark_device_state(SubsystemType<T>& type) {
    for (meta::Field& field : type.description().fields) {
        field.of_devices = field.state;
    }
}

/// Declares that a dump need not start the subsystem, since it then has nothing to add.
template <class T>
void mark_dumps_only_once_started(SubsystemType<T>& type) {
    type.description().dumps = false;
}

/// Says which peers of a shared world run the type.
template <class T>
void set_authority(BehaviourType<T>& type, meta::Authority authority) {
    type.description().authority = authority;
}

}  // namespace troupe::ext
