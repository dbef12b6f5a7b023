#pragma once

#include <troupe/core/compiler.hpp>

#include <array>
#include <memory>

namespace troupe::platform {

/// The minor versions of OpenGL 4 to ask for, in turn. Troupe needs only the last. But NVIDIA's
/// driver gives exactly the version that is asked for, and an OpenXR runtime may need a later one.
inline constexpr std::array gl_minor_versions{6, 5, 4, 3, 2, 1};

/// A GL context from one window system or another.
class TROUPE_API Context {
public:
    using Function = void (*)();
    using Loader = Function (*)(const char* name);

    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context();

    /// Takes the thread over from whichever context had it, of either window system.
    /// After a failure no context is current.
    bool make_current() noexcept;
    [[nodiscard]] static Context* current() noexcept;

    [[nodiscard]] virtual Loader loader() const = 0;

    /// Gives the thread up, if this context has it. A subclass's destructor must call this.
    void release() noexcept;

private:
    virtual bool bind() noexcept = 0;
    virtual void unbind() noexcept = 0;
};

/// A surfaceless EGL context. Throws `PlatformError`.
[[nodiscard]] TROUPE_API std::unique_ptr<Context> make_egl_context();
/// The context of a window that is never shown. It needs a display. Throws `PlatformError`.
[[nodiscard]] TROUPE_API std::unique_ptr<Context> make_hidden_window_context();

/// Finds GL's functions for the current context. Throws `PlatformError` below OpenGL 4.1.
TROUPE_API void load_gl(Context::Loader loader);

}  // namespace troupe::platform
