#pragma once

#include <troupe/core/compiler.hpp>

#include <array>
#include <memory>

namespace troupe::platform {

/// The minor versions of OpenGL 4 to request, in order. Troupe needs only 4.1, but NVIDIA's driver
/// provides exactly the requested version, and an OpenXR runtime may need a later version.
inline constexpr std::array gl_minor_versions{6, 5, 4, 3, 2, 1};

/// A GL context, independent of the window system that created it.
class TROUPE_API Context {
public:
    using Function = void (*)();
    using Loader = Function (*)(const char* name);

    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context();

    /// Makes this context current on the calling thread, in place of a context of either window
    /// system. After a failure no context is current.
    bool make_current() noexcept;
    [[nodiscard]] static Context* current() noexcept;

    [[nodiscard]] virtual Loader loader() const = 0;

    /// Unbinds this context if it is current on this thread. A subclass's destructor must call
    /// this.
    void release() noexcept;

private:
    virtual bool bind() noexcept = 0;
    virtual void unbind() noexcept = 0;
};

/// A surfaceless EGL context. Throws `PlatformError`.
[[nodiscard]] TROUPE_API std::unique_ptr<Context> make_egl_context();
/// The context of a hidden window, which needs a display. Throws `PlatformError`.
[[nodiscard]] TROUPE_API std::unique_ptr<Context> make_hidden_window_context();

/// Loads GL's functions for the current context. Throws `PlatformError` below OpenGL 4.1.
TROUPE_API void load_gl(Context::Loader loader);

}  // namespace troupe::platform
