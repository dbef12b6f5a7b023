#pragma once

#include "openxr/motion.hpp"
#include "openxr/session.hpp"
#include "openxr/swapchain.hpp"
#include "platform/render_target.hpp"
#include "xr/headset.hpp"

namespace troupe::openxr {

/// Checks the current GL context against the runtime's requirements, and returns a binding to the
/// context. Throws `NoHeadset`.
[[nodiscard]] std::unique_ptr<GlBinding> bind_context(const Runtime& runtime, const Device& device);

/// Renders both eyes side by side in one pass, and submits each half to the runtime.
class EyeRenderer {
public:
    struct Range {
        float near_plane;
        float far_plane;
    };

    EyeRenderer(const Runtime& runtime, const Device& device, Session& session,
                const GlBinding& context);

    /// Draws and ends the session's frame, and returns the left eye's picture. Does nothing if the
    /// runtime cannot locate the eyes.
    std::optional<Framebuffer> show(LocateInfo locate_info, Range range,
                                    const xr::Connection::Draw& draw);

private:
    /// Returns an empty list if the eye poses are unknown.
    [[nodiscard]] std::vector<XrView> locate_views(LocateInfo locate_info) const;
    void submit(std::span<const XrView> views, XrSpace space, Range range, GLuint resolved);

    const Runtime& runtime_;
    Device device_;
    Session& session_;
    const GlBinding& context_;
    /// The size of one eye's image.
    glm::ivec2 size_{0};
    std::optional<platform::RenderTarget> target_;
    /// One swapchain for each view. `depths_` is empty if the runtime does not accept depth.
    std::vector<Swapchain> colors_;
    std::vector<Swapchain> depths_;
};

}  // namespace troupe::openxr
