#include <troupe/platform/surface.hpp>

#include "canvas.hpp"
#include "context.hpp"

namespace troupe {

Surface::Surface(std::unique_ptr<platform::Context> context, glm::ivec2 size, int samples)
    : context_{std::move(context)} {
    if (!context_->make_current()) {
        throw PlatformError{"the graphics driver made a GL context that cannot be used"};
    }
    platform::load_gl(context_->loader());
    canvas_ = std::make_unique<platform::Canvas>(size, samples);
}

Surface::~Surface() {
    platform::Context* const before = platform::Context::current();
    context_->make_current();
    canvas_.reset();
    if (before != nullptr && before != context_.get()) {
        before->make_current();
    }
}

void Surface::make_current() {
    if (!context_->make_current()) {
        throw PlatformError{"cannot make the GL context current; is another thread using it?"};
    }
    canvas_->bind();
}

Framebuffer Surface::framebuffer() const {
    return canvas_->framebuffer();
}

Picture Surface::read() {
    make_current();
    return canvas_->read();
}

Offscreen::Offscreen(const OffscreenOptions& options)
    : Surface{platform::make_egl_context(), options.size, options.samples} {}

}  // namespace troupe
