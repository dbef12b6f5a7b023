#pragma once

#include <cstdint>

namespace troupe {

/// The built-in meshes, each 1 m across and centred on the origin.
enum class Primitive : std::uint8_t {
    box,
    sphere,
    cylinder,  ///< 1 m high, along Y.
    capsule,   ///< 2 m high, along Y.
    plane,     ///< Flat, facing +Y, and seen from both sides.
};

}  // namespace troupe
