#pragma once

#include <troupe/platform/gl.hpp>

#include <utility>

namespace troupe::gl {

/// Owns one GL object. The GL context must be current when the object is created and destroyed.
template <class Kind>
class Object {
public:
    template <class... Arguments>
    explicit Object(Arguments... arguments) : id_{Kind::create(arguments...)} {}
    Object(Object&& other) noexcept : id_{std::exchange(other.id_, 0)} {}
    Object& operator=(Object&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Object() {
        if (id_ != 0) {
            Kind::destroy(id_);
        }
    }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_;
};

/// The kinds of object that GL creates and deletes in arrays.
template <auto& Generate, auto& Delete>
struct Generated {
    static GLuint create() {
        GLuint id = 0;
        Generate(1, &id);
        return id;
    }
    static void destroy(GLuint id) { Delete(1, &id); }
};

/// The kinds of object that GL creates and deletes one at a time.
template <auto& Create, auto& Delete>
struct Created {
    static GLuint create(auto... arguments) { return Create(arguments...); }
    static void destroy(GLuint id) { Delete(id); }
};

using Buffer = Object<Generated<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = Object<Generated<glGenFramebuffers, glDeleteFramebuffers>>;
using Program = Object<Created<glCreateProgram, glDeleteProgram>>;
using Renderbuffer = Object<Generated<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Sampler = Object<Generated<glGenSamplers, glDeleteSamplers>>;
using Shader = Object<Created<glCreateShader, glDeleteShader>>;
using Texture = Object<Generated<glGenTextures, glDeleteTextures>>;
using VertexArray = Object<Generated<glGenVertexArrays, glDeleteVertexArrays>>;

}  // namespace troupe::gl
