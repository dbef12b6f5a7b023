#include "context.hpp"

#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>

#include <mutex>

namespace troupe::platform {
namespace {

thread_local Context* current_context = nullptr;

}  // namespace

Context::~Context() = default;

bool Context::make_current() noexcept {
    // EGL refuses a thread on which a GLX context is current, and the other way round.
    if (current_context != nullptr && current_context != this) {
        current_context->release();
    }
    current_context = bind() ? this : nullptr;
    return current_context == this;
}

Context* Context::current() noexcept {
    return current_context;
}

void Context::release() noexcept {
    if (current_context == this) {
        unbind();
        current_context = nullptr;
    }
}

void load_gl(Context::Loader loader) {
    // The addresses serve every context, and loading again would write under another thread's feet.
    static std::once_flag loaded;
    std::call_once(loaded, [loader] {
        if (gladLoadGL(loader) < GLAD_MAKE_VERSION(4, 1)) {
            throw PlatformError{"the graphics driver does not offer OpenGL 4.1"};
        }
    });
}

}  // namespace troupe::platform
