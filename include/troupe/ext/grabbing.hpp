#pragma once

// Changes to what holds a `Grabbable`, for a module that has hands of its own, such as those of
// other peers. Call these functions while no lane is running.

#include <troupe/core/actor.hpp>
#include <troupe/core/compiler.hpp>

namespace troupe::ext {

/// Takes the object out of its hand or socket, with a cancelled `Released` or an `Unsocketed`.
TROUPE_API void loosen(Actor object);

/// The socket that would seat the object if it were let go now, or null.
[[nodiscard]] TROUPE_API Actor socket_for(Actor object);
/// Seats a loose object in an empty socket. The caller sends `Socketed`.
TROUPE_API void seat(Actor object, Actor socket);

}  // namespace troupe::ext
