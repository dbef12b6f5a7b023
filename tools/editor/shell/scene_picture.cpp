#include "scene_picture.hpp"

#include "editor_shaders.h"

#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>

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

struct GlProgram {
    GlProgram() = default;
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;
    ~GlProgram() { glDeleteProgram(id); }

    void attach(GLenum stage, const char* source) const {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(id, shader);
        glDeleteShader(shader);
    }

    GLuint id = glCreateProgram();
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

        glBindTexture(GL_TEXTURE_2D, mask_color.id);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, mask.id);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, mask_color.id,
                               0);
        glBindTexture(GL_TEXTURE_2D, 0);
    }

    glm::ivec2 size;
    int samples;
    GlRenderbuffer color;
    GlRenderbuffer depth;
    GlFramebuffer picture;
    GlObject<glGenTextures, glDeleteTextures> mask_color;
    GlFramebuffer mask;
};

struct ScenePicture::Outliner {
    Outliner() {
        program.attach(GL_VERTEX_SHADER, renderer::shaders::outline_vert);
        program.attach(GL_FRAGMENT_SHADER, renderer::shaders::outline_frag);
        glLinkProgram(program.id);
        GLint linked = GL_FALSE;
        glGetProgramiv(program.id, GL_LINK_STATUS, &linked);
        if (linked == GL_FALSE) {
            throw PlatformError{"the graphics driver refused the outline's shader"};
        }
    }

    void draw(const DrawList& shapes, View view, const Targets& targets) {
        view.framebuffer.id = targets.mask.id;
        masks.draw(shapes, view);

        glBindFramebuffer(GL_FRAMEBUFFER, targets.picture.id);
        for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND, GL_FRAMEBUFFER_SRGB}) {
            glDisable(feature);
        }
        glActiveTexture(GL_TEXTURE0);
        glBindSampler(0, 0);
        glBindTexture(GL_TEXTURE_2D, targets.mask_color.id);
        glUseProgram(program.id);
        glBindVertexArray(no_vertices.id);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glBindTexture(GL_TEXTURE_2D, 0);
    }

    /// A renderer caches only the resources of its last list, so each list has its own renderer.
    Renderer masks;
    GlProgram program;
    GlObject<glGenVertexArrays, glDeleteVertexArrays> no_vertices;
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

void ScenePicture::draw(const DrawList& list, const DrawList& outlined, const Lens& lens) {
    const View view{.pose = lens.camera.pose,
                    .projection = lens.camera.projection(lens.size.x / lens.size.y),
                    .framebuffer = {.id = targets_->picture.id, .size = targets_->size}};
    renderer_.draw(list, view);
    if (!outlined.batches.empty()) {
        if (!outliner_) {
            outliner_ = std::make_unique<Outliner>();
        }
        outliner_->draw(outlined, view, *targets_);
    }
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
