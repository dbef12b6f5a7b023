#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tinygltf {
class Model;
}

namespace troupe::import {

/// The bytes of a buffer view. Throws `Error` if the view is missing or overruns its buffer.
[[nodiscard]] TROUPE_API std::span<const unsigned char> view_bytes(const tinygltf::Model& gltf,
                                                                   int view);

/// The components of an accessor's elements, one after another, whatever their type, stride or
/// sparseness. Normalised integers come out between -1 and 1. Throws `Error` if the accessor is
/// missing or overruns its view.
[[nodiscard]] TROUPE_API std::vector<float> read_floats(const tinygltf::Model& gltf, int accessor);
/// The same, for an accessor of whole numbers, which may be too large for a float to hold.
[[nodiscard]] std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor);

}  // namespace troupe::import
