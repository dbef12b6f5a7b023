#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>

#include <doctest/doctest.h>

#include <dlfcn.h>

namespace {

int minor_version_asked_for = 0;

}  // namespace

/// Stands in front of EGL's own, since Mesa gives its highest version whatever is asked for.
// NOLINTNEXTLINE(readability-identifier-naming): the name is EGL's.
extern "C" void* eglCreateContext(void* display, void* config, void* shared, const int* wishes) {
    minor_version_asked_for = wishes[3];
    return reinterpret_cast<decltype(&eglCreateContext)>(dlsym(RTLD_NEXT, "eglCreateContext"))(
        display, config, shared, wishes);
}

namespace troupe {
namespace {

void fill(float red, float green, float blue) {
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

TEST_CASE("a context is asked for with the highest version that the driver has") {
    const Offscreen surface{{.size = {1, 1}}};
    GLint highest = 0;
    glGetIntegerv(GL_MINOR_VERSION, &highest);
    REQUIRE(highest > 1);
    CHECK(minor_version_asked_for == highest);
}

TEST_CASE("an offscreen surface stores linear one half as sRGB 188") {
    Offscreen surface{{.size = {5, 3}}};
    fill(0.5F, 0, 1);
    const Picture picture = surface.read();
    REQUIRE(picture.pixels.size() == 15);
    CHECK(picture.pixels[7] == glm::u8vec4{188, 0, 255, 255});
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a picture starts with its top row") {
    Offscreen surface{{.size = {1, 3}, .samples = 1}};
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 2, 1, 1);
    fill(1, 0, 0);
    glDisable(GL_SCISSOR_TEST);
    const Picture picture = surface.read();
    CHECK(picture.pixels[0].r == 255);
    CHECK(picture.pixels[2].r == 0);
}

TEST_CASE("two surfaces keep their own pixels, and destroying one leaves the other current") {
    auto first = std::make_unique<Offscreen>(OffscreenOptions{.size = {2, 2}});
    fill(1, 0, 0);
    Offscreen second{{.size = {2, 2}}};
    CHECK(first->read().pixels[0] == glm::u8vec4{255, 0, 0, 255});
    second.make_current();
    first.reset();
    fill(0, 1, 0);
    CHECK(second.read().pixels[0] == glm::u8vec4{0, 255, 0, 255});
}

TEST_CASE("a size that the driver cannot hold is refused with the limit") {
    for (const glm::ivec2 size : {glm::ivec2{0, 10}, glm::ivec2{10, 1 << 20}}) {
        CHECK_THROWS_WITH_AS(Offscreen{{.size = size}},
                             doctest::Contains{"each side must be from 1 to"}, PlatformError);
    }
}

}  // namespace
}  // namespace troupe
