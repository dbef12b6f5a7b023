#include "screen_image.hpp"

namespace troupe::renderer {
namespace {

GLint ask(GLenum attachment, GLenum question) {
    GLint answer = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, question, &answer);
    return answer;
}

}  // namespace

PixelFormat color_format_of(const Framebuffer& source) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    glReadBuffer(buffer);
    const GLenum color = source.id != 0       ? buffer
                         : buffer == GL_FRONT ? GL_FRONT_LEFT
                                              : GL_BACK_LEFT;
    const bool has_alpha = ask(color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (ask(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return has_alpha ? PixelFormat{GL_SRGB8_ALPHA8} : PixelFormat{GL_SRGB8};
    }
    switch (ask(color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE)) {
    case 10:
        return {GL_RGB10_A2};
    case 11:
        return {GL_R11F_G11F_B10F};
    case 16:
        return {GL_RGBA16F};
    case 32:
        return {GL_RGBA32F};
    default:
        return has_alpha ? PixelFormat{GL_RGBA8} : PixelFormat{GL_RGB8};
    }
}

PixelFormat depth_format_of(const Framebuffer& source) {
    const GLenum depth = source.id == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (ask(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return {};
    }
    const bool is_float = ask(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    if (ask(depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0) {
        return is_float ? PixelFormat{GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                      GL_FLOAT_32_UNSIGNED_INT_24_8_REV}
                        : PixelFormat{GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    }
    const GLint bits = ask(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const GLenum whole = bits == 16   ? GL_DEPTH_COMPONENT16
                         : bits == 24 ? GL_DEPTH_COMPONENT24
                                      : GL_DEPTH_COMPONENT32;
    return {is_float ? GLenum{GL_DEPTH_COMPONENT32F} : whole, GL_DEPTH_COMPONENT};
}

void blit(const Framebuffer& source, const Framebuffer& target, GLbitfield buffers) {
    const glm::ivec2 size = source.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.id);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, buffers, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, source.id);
}

void ScreenImage::fit(glm::ivec2 size, PixelFormat format) {
    if (size_ == size && format_ == format) {
        return;
    }
    size_ = size;
    format_ = format;
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal), size.x, size.y, 0,
                 format.layout, format.type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture(GL_FRAMEBUFFER,
                         format.is_depth() ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                         texture_.id(), 0);
    glDrawBuffer(format.is_depth() ? GL_NONE : GL_COLOR_ATTACHMENT0);
    glReadBuffer(format.is_depth() ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void ScreenImage::copy_colors(const Framebuffer& source) {
    fit(source.size, color_format_of(source));
    blit(source, framebuffer(), GL_COLOR_BUFFER_BIT);
}

bool ScreenImage::copy_depths(const Framebuffer& source) {
    const PixelFormat format = depth_format_of(source);
    if (format.internal == GL_NONE) {
        return false;
    }
    fit(source.size, format);
    blit(source, framebuffer(), GL_DEPTH_BUFFER_BIT);
    return true;
}

void ScreenImage::attach_depths(GLuint depths) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths, 0);
}

void ScreenImage::make_mipmaps() const {
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace troupe::renderer
