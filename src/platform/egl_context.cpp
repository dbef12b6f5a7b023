#include "platform/context.hpp"

#include <troupe/platform/surface.hpp>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>
#include <vector>

namespace troupe::platform {
namespace {

/// Returns the displays that need no window system: one for each EGL device (GPUs are listed
/// first), and then Mesa's surfaceless display.
std::vector<EGLDisplay> headless_displays() {
    std::vector<EGLDisplay> displays;
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query_devices != nullptr && query_devices(devices.size(), devices.data(), &count)) {
        for (EGLDeviceEXT device : std::span{devices}.first(count)) {
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext create_context(EGLDisplay display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = EGL_NO_CONTEXT;
    for (const int minor : gl_minor_versions) {
        const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               minor,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context != EGL_NO_CONTEXT) {
            break;
        }
    }
    return context;
}

/// The display is never terminated: EGL shares it with every other context in the process.
class EglContext final : public Context {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_{display}, context_{context} {}
    ~EglContext() override {
        release();
        eglDestroyContext(display_, context_);
    }

    [[nodiscard]] Loader loader() const override { return eglGetProcAddress; }

private:
    bool bind() noexcept override {
        return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
    }
    void unbind() noexcept override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }

    EGLDisplay display_;
    EGLContext context_;
};

}  // namespace

std::unique_ptr<Context> make_egl_context() {
    for (EGLDisplay display : headless_displays()) {
        if (EGLContext context = create_context(display); context != EGL_NO_CONTEXT) {
            return std::make_unique<EglContext>(display, context);
        }
    }
    throw PlatformError{
        "cannot draw without a display: no EGL driver offers OpenGL 4.1; without a GPU, install "
        "Mesa's software driver (on Debian, libegl-mesa0 and libgl1-mesa-dri)"};
}

}  // namespace troupe::platform
