#pragma once

#include <troupe/platform/view.hpp>

namespace troupe::benchmark {

/// While this object lives, an EGL context of the compatibility profile is current in place of an
/// `Offscreen`'s context, and draws into the same buffers.
class LegacyContext {
public:
    explicit LegacyContext(const Framebuffer& target);
    LegacyContext(const LegacyContext&) = delete;
    LegacyContext& operator=(const LegacyContext&) = delete;
    ~LegacyContext();

    [[nodiscard]] unsigned framebuffer() const { return framebuffer_; }

private:
    void* display_;
    void* former_;
    void* context_;
    /// The framebuffer is destroyed with the context.
    unsigned framebuffer_ = 0;
};

}  // namespace troupe::benchmark
