#include "depth_copy.hpp"

namespace troupe::renderer {
namespace {

struct DepthFormat {
    GLenum internal = GL_NONE;
    GLenum layout = GL_DEPTH_COMPONENT;
    GLenum type = GL_FLOAT;
};

/// GL copies depths only between buffers of exactly the same format.
DepthFormat depth_format_of(const Framebuffer& source) {
    const auto ask = [&source](GLenum question) {
        GLint answer = 0;
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER,
                                              source.id == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
                                              question, &answer);
        return answer;
    };
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return {};
    }
    const bool is_float = ask(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    if (ask(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0) {
        return is_float ? DepthFormat{GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                      GL_FLOAT_32_UNSIGNED_INT_24_8_REV}
                        : DepthFormat{GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    }
    switch (ask(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 16:
        return {GL_DEPTH_COMPONENT16};
    case 24:
        return {GL_DEPTH_COMPONENT24};
    default:
        return is_float ? DepthFormat{GL_DEPTH_COMPONENT32F} : DepthFormat{GL_DEPTH_COMPONENT32};
    }
}

}  // namespace

bool DepthCopy::take(const Framebuffer& source) {
    const DepthFormat format = depth_format_of(source);
    if (format.internal == GL_NONE) {
        return false;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
    if (size_ != source.size || format_ != format.internal) {
        size_ = source.size;
        format_ = format.internal;
        glBindTexture(GL_TEXTURE_2D, texture_.id());
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format_), size_.x, size_.y, 0,
                     format.layout, format.type, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.id(), 0);
        glDrawBuffer(GL_NONE);
    }
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, source.id);
    return true;
}

}  // namespace troupe::renderer
