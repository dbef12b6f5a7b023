#pragma once

// What a type can tell the scene loader and the network about itself. Call these at the end of
// `describe`.

#include <troupe/core/describe.hpp>

#include <initializer_list>
#include <string_view>

namespace troupe::ext {

/// Lets files and `Actor::set` write the type's properties on the actor itself, as "position" is
/// written. Doing so adds the behaviour. Behaviours that are added that way are ordered by `rank`.
template <class T>
void mark_well_known(BehaviourType<T>& type, int rank) {
    type.description().well_known_rank = rank;
    for (meta::Field& field : type.description().fields) {
        field.well_known = !field.state;
    }
}

/// The `AssetPath` property names a prefab or a model, whose children the scene loader adds to the
/// actor so that `overrides` and paths reach them. The loader records that it has done so by
/// writing the same path to the `state` field.
template <class T>
void mark_unfolds(BehaviourType<T>& type, std::string_view property, std::string_view state) {
    type.description().unfolds = detail::described_field(type.description(), property).name;
    type.description().unfolded = detail::described_field(type.description(), state).name;
}

/// The `AssetPath` property names a scene that the behaviour will load under its actor, so
/// `troupe check` tries the scene there.
template <class T>
void mark_holds_scene(BehaviourType<T>& type, std::string_view property) {
    detail::described_field(type.description(), property).holds_scene = true;
}

/// The fields hold other types' fields in their saved form, so a replay does not compare them.
template <class T>
void mark_opaque(StructType<T>& type, std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields) {
        detail::described_field(type.description(), field).opaque = true;
    }
}

/// The state that has been described so far mirrors the player's devices, so `LoadGame` keeps it.
template <class T>
void mark_device_state(SubsystemType<T>& type) {
    for (meta::Field& field : type.description().fields) {
        field.of_devices = field.state;
    }
}

/// Says which peers of a shared world run the type.
template <class T>
void set_authority(BehaviourType<T>& type, meta::Authority authority) {
    type.description().authority = authority;
}

}  // namespace troupe::ext
