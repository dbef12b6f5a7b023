#include "bloom.hpp"

namespace troupe::renderer {
namespace {

constexpr PixelFormat glow_format{GL_R11F_G11F_B10F, GL_RGB};
/// The chain ends at about this height, so a glow covers the same share of any picture.
constexpr int least_height = 12;

}  // namespace

Framebuffer Bloom::begin(const Framebuffer& target) {
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    const PixelFormat color = color_format_of(target);
    const PixelFormat depth = depth_format_of(target);
    glBindFramebuffer(GL_FRAMEBUFFER, stand_in_.id());
    if (const std::tuple wanted{target.size, samples, color, depth};
        std::exchange(made_for_, wanted) != wanted) {
        constexpr std::array<GLenum, 3> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                                    GL_DEPTH_ATTACHMENT};
        const std::array<GLenum, 3> formats{
            color.internal, glow_format.internal,
            depth.is_depth() ? depth.internal : GL_DEPTH_COMPONENT24};
        for (std::size_t index = 0; index < buffers_.size(); ++index) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffers_.at(index).id());
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats.at(index),
                                             target.size.x, target.size.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments.at(index), GL_RENDERBUFFER,
                                      buffers_.at(index).id());
        }
        glDrawBuffers(2, attachments.data());
    }
    constexpr std::array<float, 4> none{};
    glClearBufferfv(GL_COLOR, 1, none.data());
    return {stand_in_.id(), target.size};
}

void Bloom::finish(float strength, const Eyes& eyes, const ViewBlock& view, DrawCost& cost) {
    const Framebuffer drawn{stand_in_.id(), eyes.framebuffer().size};
    std::size_t count = 0;
    for (glm::ivec2 size = drawn.size; count < 2 || size.y >= least_height;
         size = halved(size, eyes.count())) {
        chain_.resize(std::max(chain_.size(), count + 1));
        chain_[count++].fit(glm::max(size, 1), glow_format);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn.id);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    blit(drawn, chain_[0].framebuffer(), GL_COLOR_BUFFER_BIT);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    blit(drawn, eyes.framebuffer(), GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    blur_.set("is_last", 0);
    blur_.set("strength", 1);
    glBlendFunc(GL_ONE, GL_ZERO);
    for (std::size_t level = 1; level < count; ++level) {
        blur_.draw(chain_[level - 1], eyes.into(chain_[level].framebuffer()), view, cost);
    }
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t level = count - 1; level > 1; --level) {
        blur_.draw(chain_[level], eyes.into(chain_[level - 1].framebuffer()), view, cost);
    }
    blur_.set("is_last", 1);
    blur_.set("strength", strength / static_cast<float>(count - 1));
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
    blur_.draw(chain_[1], eyes, view, cost);
}

}  // namespace troupe::renderer
