#pragma once

#include <memory>

namespace troupe::openxr {

/// The GL context that was current when this was made, as `xrCreateSession` wants to hear of it.
class GlBinding {
public:
    GlBinding() = default;
    GlBinding(const GlBinding&) = delete;
    GlBinding& operator=(const GlBinding&) = delete;
    virtual ~GlBinding() = default;

    [[nodiscard]] virtual const void* structure() const = 0;
    /// Some runtimes leave a context of their own current.
    virtual void restore() const = 0;
};

/// Each is null unless the current context is of its window system.
[[nodiscard]] std::unique_ptr<GlBinding> current_glx_binding();
[[nodiscard]] std::unique_ptr<GlBinding> current_egl_binding();

}  // namespace troupe::openxr
