#pragma once

#include "platform/gl_object.hpp"

#include <bit>
#include <cstdint>
#include <vector>

namespace troupe::gl {

/// Binds a buffer and replaces its contents. Returns the size in bytes.
template <class Element>
std::size_t fill(GLenum target, const Buffer& buffer, const std::vector<Element>& elements,
                 GLenum usage) {
    const std::size_t bytes = elements.size() * sizeof(Element);
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(bytes), elements.data(), usage);
    return bytes;
}

/// GL takes a buffer offset as a pointer.
inline const void* offset(std::uintptr_t bytes) {
    return std::bit_cast<const void*>(bytes);
}

/// Reads an attribute from the bound array buffer.
inline void set_attribute(GLuint location, GLint floats, GLsizei stride, std::size_t first) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, offset(first));
}

/// A buffer that shaders read by index.
class TextureBuffer {
public:
    /// Returns the size in bytes.
    template <class Element>
    std::size_t fill(const std::vector<Element>& elements, GLenum format) {
        const std::size_t bytes = elements.size() * sizeof(Element);
        allocate(bytes, elements.data(), format, GL_DYNAMIC_DRAW);
        return bytes;
    }

    /// Makes room for what the GPU itself will write or copy.
    void reserve(std::size_t bytes, GLenum format) {
        if (bytes > size_) {
            allocate(bytes + (bytes / 8), nullptr, format, GL_STATIC_COPY);
        }
    }

    /// Replaces a range of the data from `fill` with the same range of `elements`.
    template <class Element>
    std::size_t patch(const std::vector<Element>& elements, std::size_t first, std::size_t count) {
        glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
        glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(first * sizeof(Element)),
                        static_cast<GLsizeiptr>(count * sizeof(Element)), elements.data() + first);
        return count * sizeof(Element);
    }

    [[nodiscard]] GLuint texture() const { return texture_.id(); }
    [[nodiscard]] GLuint buffer() const { return buffer_.id(); }

private:
    void allocate(std::size_t bytes, const void* data, GLenum format, GLenum usage) {
        size_ = bytes;
        glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
        glBindTexture(GL_TEXTURE_BUFFER, texture_.id());
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer_.id());
    }

    std::size_t size_ = 0;
    Buffer buffer_;
    Texture texture_;
};

}  // namespace troupe::gl
