#include "platform/context.hpp"

#include <troupe/platform/gl.hpp>
#include <troupe/platform/surface.hpp>

#include <mutex>
#include <sstream>
#include <string>
#include <utility>

namespace troupe::platform {
namespace {

thread_local Context* current_context = nullptr;

}  // namespace

Context::~Context() = default;

bool Context::make_current() noexcept {
    // An EGL context cannot be made current while a GLX context is current, and the reverse.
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
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    const auto* version =
        get_string != nullptr ? reinterpret_cast<const char*>(get_string(GL_VERSION)) : nullptr;
    if (version == nullptr) {
        throw PlatformError{"no GL context is current"};
    }
    // An OpenGL ES version string starts with a word, so it parses as 0.0 and is rejected.
    std::pair number{0, 0};
    char point = 0;
    std::istringstream{version} >> number.first >> point >> number.second;
    if (number < std::pair{4, 1}) {
        throw PlatformError{std::string{"the GL context must be OpenGL 4.1 or newer, and is "} +
                            version};
    }
    // The function pointers work for every context, and reloading would race with other threads.
    static std::once_flag loaded;
    std::call_once(loaded, [loader] { gladLoadGL(loader); });
}

}  // namespace troupe::platform
