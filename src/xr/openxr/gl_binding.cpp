// Xlib's macros clash with most other headers, so this file includes few headers.

#include "openxr/gl_binding.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#define XR_USE_PLATFORM_EGL
#define XR_USE_PLATFORM_XLIB
#include "openxr/api.hpp"

#include <array>

namespace troupe::openxr {
namespace {

GLXFBConfig config_of(Display* display, GLXContext context) {
    int id = 0;
    int screen = 0;
    glXQueryContext(display, context, GLX_FBCONFIG_ID, &id);
    glXQueryContext(display, context, GLX_SCREEN, &screen);
    const std::array<int, 3> attributes{GLX_FBCONFIG_ID, id, None};
    int count = 0;
    const std::unique_ptr<GLXFBConfig, int (*)(void*)> configs{
        glXChooseFBConfig(display, screen, attributes.data(), &count), XFree};
    return count > 0 ? *configs : nullptr;
}

class GlxBinding final : public GlBinding {
public:
    GlxBinding() {
        binding_.xDisplay = glXGetCurrentDisplay();
        binding_.glxDrawable = glXGetCurrentDrawable();
        binding_.glxContext = glXGetCurrentContext();
        binding_.glxFBConfig = config_of(binding_.xDisplay, binding_.glxContext);
        int visual = 0;
        glXGetFBConfigAttrib(binding_.xDisplay, binding_.glxFBConfig, GLX_VISUAL_ID, &visual);
        binding_.visualid = static_cast<std::uint32_t>(visual);
    }

    [[nodiscard]] const void* structure() const override { return &binding_; }

    void restore() const override {
        if (glXGetCurrentContext() != binding_.glxContext ||
            glXGetCurrentDrawable() != binding_.glxDrawable) {
            glXMakeCurrent(binding_.xDisplay, binding_.glxDrawable, binding_.glxContext);
        }
    }

private:
    XrGraphicsBindingOpenGLXlibKHR binding_ = blank<XrGraphicsBindingOpenGLXlibKHR>();
};

class EglBinding final : public GlBinding {
public:
    EglBinding() {
        binding_.getProcAddress = eglGetProcAddress;
        binding_.display = eglGetCurrentDisplay();
        binding_.context = eglGetCurrentContext();
        EGLint id = 0;
        eglQueryContext(binding_.display, binding_.context, EGL_CONFIG_ID, &id);
        // A surfaceless context has no configuration.
        if (id != 0) {
            const std::array<EGLint, 3> attributes{EGL_CONFIG_ID, id, EGL_NONE};
            EGLint count = 0;
            eglChooseConfig(binding_.display, attributes.data(), &binding_.config, 1, &count);
        }
    }

    [[nodiscard]] const void* structure() const override { return &binding_; }

    void restore() const override {
        if (eglGetCurrentContext() != binding_.context) {
            eglMakeCurrent(binding_.display, surface_, surface_, binding_.context);
        }
    }

private:
    XrGraphicsBindingEGLMNDX binding_ = blank<XrGraphicsBindingEGLMNDX>();
    EGLSurface surface_ = eglGetCurrentSurface(EGL_DRAW);
};

}  // namespace

std::unique_ptr<GlBinding> current_glx_binding() {
    return glXGetCurrentContext() != nullptr ? std::make_unique<GlxBinding>() : nullptr;
}

std::unique_ptr<GlBinding> current_egl_binding() {
    return eglGetCurrentContext() != EGL_NO_CONTEXT ? std::make_unique<EglBinding>() : nullptr;
}

}  // namespace troupe::openxr
