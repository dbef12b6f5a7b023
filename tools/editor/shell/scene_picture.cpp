#include "scene_picture.hpp"

#include <troupe/platform/gl.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

template <auto& Generate, auto& Delete>
struct GlObject {
    GlObject() { Generate(1, &id); }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { Delete(1, &id); }

    GLuint id = 0;
};

using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

void attach(const GlRenderbuffer& buffer, GLenum place, GLenum format, glm::ivec2 size,
            int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.id);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.id);
}

}  // namespace

struct ScenePicture::Targets {
    Targets(glm::ivec2 pixels, int per_pixel) : size{pixels}, samples{per_pixel} {
        glBindFramebuffer(GL_FRAMEBUFFER, picture.id);
        attach(color, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, size, samples);
        attach(depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
    }

    glm::ivec2 size;
    int samples;
    GlRenderbuffer color;
    GlRenderbuffer depth;
    GlFramebuffer picture;
};

ScenePicture::ScenePicture() = default;
ScenePicture::~ScenePicture() = default;

Framebuffer ScenePicture::framebuffer(glm::ivec2 size, bool smooth) {
    // Every OpenGL 4.1 driver supports four samples.
    const int samples = smooth ? 4 : 0;
    if (!targets_ || targets_->size != size || targets_->samples != samples) {
        targets_ = std::make_unique<Targets>(size, samples);
    }
    return {.id = targets_->picture.id, .size = size};
}

void ScenePicture::draw(const DrawList& list, const Lens& lens) {
    const View view{.pose = lens.camera.pose,
                    .projection = lens.camera.projection(lens.size.x / lens.size.y),
                    .framebuffer = {.id = targets_->picture.id, .size = targets_->size}};
    renderer_.draw(list, view);
}

std::vector<std::uint8_t> ScenePicture::bytes() const {
    const glm::ivec2 size = targets_->size;
    std::vector<std::uint8_t> all(std::size_t{4} * size.x * size.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets_->picture.id);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, all.data());
    return all;
}

void ScenePicture::copy_to(Framebuffer window, glm::ivec2 corner) const {
    const glm::ivec2 size = targets_->size;
    const int bottom = window.size.y - corner.y - size.y;
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets_->picture.id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window.id);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, bottom, corner.x + size.x, bottom + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool ScenePicture::in_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

}  // namespace troupe::editor
