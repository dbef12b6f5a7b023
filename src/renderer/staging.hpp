#pragma once

#include "platform/gl_object.hpp"

#include <cstddef>
#include <functional>
#include <span>

namespace troupe::renderer {

/// Uploads a large list that changes in every frame. Given such a list, a driver takes twice as
/// long to copy it, and a buffer that is mapped itself is moved out of the GPU's memory. So the
/// list is written to a mapped buffer, from which the GPU copies it.
class Staging {
public:
    /// Gives the place and the size of a piece that has just been copied, and so is in the cache.
    using Visit = std::function<void(std::size_t first_byte, std::size_t bytes)>;

    static constexpr std::size_t line_bytes = 64;

    /// The size must be a multiple of `line_bytes`, and `target` must have room.
    void upload(std::span<const std::byte> bytes, GLuint target, const Visit& visit);

private:
    gl::Buffer buffer_;
    std::size_t size_ = 0;
};

}  // namespace troupe::renderer
