#include "legacy_context.hpp"

// The GL loader has a copy of khrplatform.h that would hide the one that these headers need.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>

namespace troupe::benchmark {
namespace {

GLuint renderbuffer_at(GLenum attachment) {
    GLint name = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    return name;
}

}  // namespace

LegacyContext::LegacyContext(const Framebuffer& target)
    : display_{eglGetCurrentDisplay()},
      former_{eglGetCurrentContext()},
      context_{eglCreateContext(display_, EGL_NO_CONFIG_KHR, former_, nullptr)} {
    if (context_ == EGL_NO_CONTEXT) {
        throw PlatformError{"the graphics driver has no compatibility profile"};
    }
    // Contexts share renderbuffers, but not framebuffers.
    glBindFramebuffer(GL_FRAMEBUFFER, target.id);
    const GLuint color = renderbuffer_at(GL_COLOR_ATTACHMENT0);
    const GLuint depth = renderbuffer_at(GL_DEPTH_ATTACHMENT);
    glFinish();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

LegacyContext::~LegacyContext() {
    glFinish();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, former_);
    eglDestroyContext(display_, context_);
}

}  // namespace troupe::benchmark
