#pragma once

#include <memory>

namespace troupe::openxr {

/// The GL context that was current at construction, in the form that `xrCreateSession` expects.
class GlBinding {
public:
    GlBinding() = default;
    GlBinding(const GlBinding&) = delete;
    GlBinding& operator=(const GlBinding&) = delete;
    virtual ~GlBinding() = default;

    [[nodiscard]] virtual const void* structure() const = 0;
    /// Makes the context current again, because some runtimes leave their own context current.
    virtual void restore() const = 0;
};

/// Each function returns null unless the current context belongs to its window system.
[[nodiscard]] std::unique_ptr<GlBinding> current_glx_binding();
[[nodiscard]] std::unique_ptr<GlBinding> current_egl_binding();

}  // namespace troupe::openxr
