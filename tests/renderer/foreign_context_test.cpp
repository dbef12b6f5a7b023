#include "studio.hpp"

#include "platform/context.hpp"

namespace troupe::test {
namespace {

DrawList a_bit_of_everything(Studio& studio) {
    auto image = std::make_shared<TextureData>(TextureData{.width = 8, .height = 4});
    for (int byte = 0; byte < 8 * 4 * 4; ++byte) {
        image->pixels.push_back(static_cast<std::uint8_t>(byte * 2));
    }
    DrawList& list = studio.list;
    list.sky = {.image = image};
    list.lights = {{.direction = glm::normalize(glm::vec3{1, 0, -2}), .shadows = true}};
    list.lines = {{{-2, 1.7F, 3}, {2, 1.5F, 3}, red}};
    list.labels = {{.sign = {.screen = glm::vec2{0.5F, 0.8F}}, .text = "Ag", .size = 0.3F}};
    studio.add(Primitive::box, {}, {at({0, 0, -0.5F}, white, {3, 3, 1})});
    studio.add(Primitive::sphere, {}, {at({-1, 0, 2}, green)});
    studio.add(Primitive::box, glass, {at({1, 0, 2}, {0, 0, 1, 0.5F})});
    return list;
}

/// As a careless toolkit might.
void meddle() {
    for (const GLenum feature :
         {GL_BLEND, GL_CLIP_DISTANCE1, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL,
          GL_PRIMITIVE_RESTART, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
          GL_SCISSOR_TEST}) {
        glEnable(feature);
    }
    glDisable(GL_MULTISAMPLE);
    glLogicOp(GL_COPY_INVERTED);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glScissor(0, 0, 1, 1);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthRange(1, 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glActiveTexture(GL_TEXTURE7);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
}

TEST_CASE("the state in which a program leaves its context does not change the picture") {
    Studio clean;
    const DrawList list = a_bit_of_everything(clean);
    clean.draw();

    Studio used;
    meddle();
    Renderer renderer{platform::Context::current()->loader()};
    for (int frame = 0; frame < 2; ++frame) {
        meddle();
        renderer.draw(list, used.view);
        CHECK(glGetError() == GL_NO_ERROR);
        CHECK((used.surface.read().pixels == clean.picture.pixels));
    }
}

TEST_CASE("a renderer refuses a loader while no context is current") {
    const Offscreen surface{{.size = {1, 1}}};
    platform::Context& context = *platform::Context::current();
    context.release();
    CHECK_THROWS_WITH_AS(Renderer{context.loader()}, "no GL context is current", PlatformError);
}

TEST_CASE("a renderer refuses a context that is too old, and names its version") {
    const auto loader = [](const char* /*name*/) {
        return reinterpret_cast<Renderer::GlFunction>(
            +[](GLenum /*name*/) { return reinterpret_cast<const GLubyte*>("3.3 Old"); });
    };
    CHECK_THROWS_WITH_AS(Renderer{loader}, doctest::Contains{"and is 3.3 Old"}, PlatformError);
}

}  // namespace
}  // namespace troupe::test
