#include <troupe/platform/surface.hpp>

#include "platform/context.hpp"
#include "platform/render_target.hpp"

namespace troupe {

Surface::Surface(std::unique_ptr<platform::Context> context, glm::ivec2 size, int samples)
    : context_{std::move(context)} {
    if (!context_->make_current()) {
        throw PlatformError{"the graphics driver made a GL context that cannot be used"};
    }
    platform::load_gl(context_->loader());
    target_ = std::make_unique<platform::RenderTarget>(size, samples);
}

Surface::~Surface() {
    platform::Context* const before = platform::Context::current();
    context_->make_current();
    target_.reset();
    if (before != nullptr && before != context_.get()) {
        before->make_current();
    }
}

void Surface::make_current() {
    if (!context_->make_current()) {
        throw PlatformError{"cannot make the GL context current; is another thread using it?"};
    }
    target_->bind();
}

Framebuffer Surface::framebuffer() const {
    return target_->framebuffer();
}

Picture Surface::read() {
    make_current();
    return target_->read();
}

Offscreen::Offscreen(const OffscreenOptions& options)
    : Surface{platform::make_egl_context(), options.size, options.samples} {}

}  // namespace troupe
