#pragma once

#include "openxr/motion.hpp"
#include "openxr/session.hpp"
#include "openxr/swapchain.hpp"
#include "platform/render_target.hpp"
#include "xr/headset.hpp"

namespace troupe::openxr {

/// The current GL context, once the runtime has said what it needs of one. Throws `NoHeadset`.
[[nodiscard]] std::unique_ptr<GlBinding> bind_context(const Runtime& runtime, const Device& device);

/// Has both eyes drawn side by side in one pass, and hands each half to the runtime.
class Eyes {
public:
    struct Range {
        float near_plane;
        float far_plane;
    };

    Eyes(const Runtime& runtime, const Device& device, Session& session, const GlBinding& context);

    /// Ends the session's frame, and gives the left eye's picture. Does neither if the runtime does
    /// not know where the eyes are.
    std::optional<Framebuffer> show(Moment moment, Range range, const xr::Connection::Draw& draw);

private:
    /// Empty if they are not known.
    [[nodiscard]] std::vector<XrView> locate_views(Moment moment) const;
    void submit(std::span<const XrView> views, XrSpace space, Range range, GLuint resolved);

    const Runtime& runtime_;
    Device device_;
    Session& session_;
    const GlBinding& context_;
    /// Of one eye.
    glm::ivec2 size_{0};
    std::optional<platform::RenderTarget> target_;
    /// One for each view. There are no depths where the runtime takes none.
    std::vector<Swapchain> colors_;
    std::vector<Swapchain> depths_;
};

}  // namespace troupe::openxr
