#pragma once

#include "platform/gl_object.hpp"

#include <bit>
#include <cstdint>
#include <vector>

namespace troupe::gl {

/// Binds a buffer and replaces what it holds. Gives the size in bytes.
template <class Element>
std::size_t fill(GLenum target, const Buffer& buffer, const std::vector<Element>& elements,
                 GLenum usage) {
    const std::size_t bytes = elements.size() * sizeof(Element);
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(bytes), elements.data(), usage);
    return bytes;
}

/// GL takes a place in a buffer as a pointer.
inline const void* offset(std::uintptr_t bytes) {
    return std::bit_cast<const void*>(bytes);
}

}  // namespace troupe::gl
