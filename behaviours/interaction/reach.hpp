#pragma once

// Chooses what a hand would grab, and where.

#include "carrying.hpp"

namespace troupe::interaction {

struct Catch {
    Grabbable* object = nullptr;
    /// Null if the object has no points.
    const GrabPoint* point = nullptr;
    bool from_afar = false;
};

/// The nearest of the objects that is in reach, or else the one that the hand aims at.
[[nodiscard]] std::optional<Catch> find_catch(const Grabber& grabber,
                                              std::span<Grabbable* const> objects,
                                              const Carrying& carrying);

/// Whether moving the object would move the follower. An object that is attached to such a thing
/// would drift away without end.
[[nodiscard]] bool moves_with(Actor follower, Actor object);

}  // namespace troupe::interaction
