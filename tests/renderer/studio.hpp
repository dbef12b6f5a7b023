#pragma once

#include "visuals/primitives.hpp"

#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>
#include <troupe/renderer/renderer.hpp>
#include <troupe/visuals/primitive.hpp>

#include <doctest/doctest.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace troupe::test {

inline constexpr glm::vec4 white{1};
inline constexpr glm::vec4 red{1, 0, 0, 1};
inline constexpr glm::vec4 green{0, 1, 0, 1};
inline constexpr DrawState unlit{.lit = false};
inline constexpr DrawState glass{.blended = true, .lit = false};

inline DrawInstance at(glm::vec3 position, glm::vec4 color = white,
                       glm::vec3 scale = glm::vec3{1}) {
    return {glm::mat4x3{glm::scale(glm::translate(glm::mat4{1}, position), scale)}, color};
}

/// Fails the test for whatever the driver's debug output calls an error, or undefined, or outdated.
struct DebugWatch {
    DebugWatch() {
        REQUIRE(GLAD_GL_KHR_debug != 0);
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(hear, this);
    }

    static void hear(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                     GLsizei /*length*/, const GLchar* text, const void* watch) {
        if (type != GL_DEBUG_TYPE_PERFORMANCE && type != GL_DEBUG_TYPE_OTHER) {
            static_cast<const DebugWatch*>(watch)->heard += text;
        }
    }

    mutable std::string heard;
};

/// Looks along -Z from z = 10, without perspective, at a square 4 m across.
struct Studio {
    Offscreen surface{{.size = {128, 128}}};
    DebugWatch watch;
    Renderer renderer;
    DrawList list;
    View view{.pose = glm::translate(glm::mat4{1}, {0, 0, 10}),
              .projection = glm::ortho(-2.0F, 2.0F, -2.0F, 2.0F, 0.1F, 100.0F),
              .framebuffer = surface.framebuffer()};
    Picture picture;

    void add(Primitive mesh, DrawState state, std::vector<DrawInstance> instances) {
        list.batches.push_back({.model = visuals::primitives(),
                                .part = static_cast<std::uint32_t>(mesh),
                                .state = state,
                                .instances = std::move(instances)});
    }

    DrawCost draw() {
        const DrawCost cost = renderer.draw(list, view);
        picture = surface.read();
        CHECK(glGetError() == GL_NO_ERROR);
        CHECK(std::exchange(watch.heard, {}) == "");
        return cost;
    }

    [[nodiscard]] glm::ivec3 pixel(float x, float y) const {
        const glm::ivec2 place{64 + x * 32, 64 - y * 32};
        return picture.pixels.at(place.y * 128 + place.x);
    }

    /// Drivers may round differently.
    [[nodiscard]] bool shows(float x, float y, glm::ivec3 color) const {
        return glm::all(glm::lessThanEqual(glm::abs(pixel(x, y) - color), glm::ivec3{2}));
    }
};

}  // namespace troupe::test
