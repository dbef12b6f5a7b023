#pragma once

#include <troupe/core/describe.hpp>

namespace troupe::detail {

/// What a few stock behaviours tell the scene loader, at the end of `describe`.
struct LoaderRoles {
    /// Makes the properties work on the actor itself, as "position" does. Owners that are added
    /// that way stand in the order of their `rank`.
    template <class T>
    static void well_known(BehaviourType<T>& type, int rank) {
        type.type_.well_known_rank = rank;
        for (meta::Field& field : type.type_.fields) {
            field.well_known = !field.state;
        }
    }

    /// The file that the `AssetPath` property names holds a prefab, whose children the scene
    /// loader adds to the actor, so that `overrides` and paths reach them. The loader says that it
    /// did so by writing the same path to the `state` field.
    template <class T>
    static void unfolds(BehaviourType<T>& type, std::string_view property, std::string_view state) {
        type.type_.unfolds = described_field(type.type_, property).name;
        type.type_.unfolded = described_field(type.type_, state).name;
    }

    /// The `AssetPath` property names a scene that the behaviour will make under its actor, so
    /// `troupe check` tries it there.
    template <class T>
    static void holds_scene(BehaviourType<T>& type, std::string_view property) {
        described_field(type.type_, property).holds_scene = true;
    }

    /// See `meta::Field::opaque`.
    template <class T>
    static void opaque(StructType<T>& type, std::initializer_list<std::string_view> fields) {
        for (const std::string_view field : fields) {
            described_field(type.type_, field).opaque = true;
        }
    }

    /// The state that the subsystem has described so far is that of the player's devices.
    template <class T>
    static void of_devices(SubsystemType<T>& type) {
        for (meta::Field& field : type.type_.fields) {
            field.of_devices = field.state;
        }
    }
};

}  // namespace troupe::detail
