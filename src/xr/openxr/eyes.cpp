#include "openxr/eyes.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::openxr {
namespace {

constexpr int samples = 4;

/// Best first. A runtime treats non-sRGB formats as linear, and the blit converts to linear.
constexpr std::array<GLenum, 6> color_formats{GL_SRGB8_ALPHA8, GL_SRGB8,    GL_RGBA16F,
                                              GL_RGBA16,       GL_RGB10_A2, GL_RGBA8};
/// The render target uses the same depth format, so a 16-bit format would degrade the image itself.
constexpr std::array<GLenum, 4> depth_formats{GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8,
                                              GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8};

/// Tries each format in turn, because a runtime may refuse a format that it lists. Returns the
/// accepted format, and throws `NoHeadset` if the runtime accepts none.
GLenum make_with_best(std::span<const GLenum> formats, std::span<const std::int64_t> offered,
                      const std::function<void(GLenum)>& make) {
    std::string refusal = "the OpenXR runtime offers no kind of picture that Troupe can draw";
    for (const GLenum format : formats) {
        try {
            if (std::ranges::count(offered, format) > 0) {
                make(format);
                return format;
            }
        } catch (const xr::NoHeadset& failure) {
            refusal = failure.what();
        }
    }
    throw xr::NoHeadset{refusal};
}

/// The near and far planes must differ, or the runtime refuses the depth layer.
EyeRenderer::Range usable(EyeRenderer::Range range) {
    constexpr float nearest = 1e-4F;
    const float near_plane = range.near_plane >= nearest ? range.near_plane : nearest;
    return {near_plane, range.far_plane > near_plane ? range.far_plane : 2 * near_plane};
}

GLint gl_number(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

glm::ivec2 size_of_eye(std::span<const XrViewConfigurationView> views) {
    const GLint side = gl_number(GL_MAX_RENDERBUFFER_SIZE);
    glm::uvec2 wanted{1};
    glm::uvec2 largest{side / 2, side};
    for (const XrViewConfigurationView& view : views) {
        wanted =
            glm::max(wanted, {view.recommendedImageRectWidth, view.recommendedImageRectHeight});
        largest = glm::min(largest, {view.maxImageRectWidth, view.maxImageRectHeight});
    }
    return glm::min(wanted, largest);
}

XrMotion motion_of(const XrView& view) {
    return openxr::motion_of(
        view.pose, XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
}

Eye eye_of(const XrView& view, EyeRenderer::Range range) {
    const XrMotion motion = motion_of(view);
    const auto edge = [&](float angle) { return range.near_plane * std::tan(angle); };
    return {
        .pose = glm::translate(glm::mat4{1}, *motion.position) * glm::mat4_cast(*motion.rotation),
        .projection = glm::frustum(edge(view.fov.angleLeft), edge(view.fov.angleRight),
                                   edge(view.fov.angleDown), edge(view.fov.angleUp),
                                   range.near_plane, range.far_plane)};
}

}  // namespace

std::unique_ptr<GlBinding> bind_context(const Runtime& runtime, const Device& device) {
    auto needs = blank<XrGraphicsRequirementsOpenGLKHR>();
    const char* const call = "xrGetOpenGLGraphicsRequirementsKHR";
    check(runtime.function<PFN_xrGetOpenGLGraphicsRequirementsKHR>(call)(runtime.instance(),
                                                                         device.system, &needs),
          call);
    const GLint major = gl_number(GL_MAJOR_VERSION);
    const GLint minor = gl_number(GL_MINOR_VERSION);
    if (const XrVersion least = needs.minApiVersionSupported;
        std::pair{major, minor} <
        std::pair<GLint, GLint>{XR_VERSION_MAJOR(least), XR_VERSION_MINOR(least)}) {
        throw xr::NoHeadset{fmt::format(
            "the OpenXR runtime needs OpenGL {}.{}, and the graphics driver has {}.{}: update it",
            XR_VERSION_MAJOR(least), XR_VERSION_MINOR(least), major, minor)};
    }
    std::unique_ptr<GlBinding> binding = current_glx_binding();
    if (!binding && runtime.has(egl_extension)) {
        binding = current_egl_binding();
    }
    if (!binding) {
        throw xr::NoHeadset{
            "the OpenXR runtime needs a GLX context (it lacks XR_MNDX_egl_enable): run under X11"};
    }
    return binding;
}

EyeRenderer::EyeRenderer(const Runtime& runtime, const Device& device, Session& session,
                         const GlBinding& context)
    : runtime_{runtime}, device_{device}, session_{session}, context_{context} {
    const auto views = enumerate<XrViewConfigurationView>(
        "xrEnumerateViewConfigurationViews", xrEnumerateViewConfigurationViews, runtime.instance(),
        device.system, device.views);
    const auto offered = enumerate<std::int64_t>("xrEnumerateSwapchainFormats",
                                                 xrEnumerateSwapchainFormats, session.handle());
    if (views.empty() || views.size() > 2) {
        throw xr::NoHeadset{"the OpenXR device has neither one view nor two"};
    }
    context.restore();
    size_ = size_of_eye(views);
    const auto maker = [&](std::vector<Swapchain>& all, Swapchain::Kind kind) {
        return [&, kind](GLenum format) {
            std::vector<Swapchain> made;
            while (made.size() < views.size()) {
                made.emplace_back(session.handle(), context, kind, format, size_);
            }
            all = std::move(made);
        };
    };
    make_with_best(color_formats, offered, maker(colors_, Swapchain::Kind::color));
    GLenum depth = GL_DEPTH_COMPONENT24;
    if (runtime.has(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME) &&
        std::ranges::find_first_of(depth_formats, offered) != depth_formats.end()) {
        runtime.attempt("depth", [&] {
            depth = make_with_best(depth_formats, offered, maker(depths_, Swapchain::Kind::depth));
        });
    }
    context.restore();
    target_.emplace(size_ * glm::ivec2{2, 1}, samples, depth);
}

std::vector<XrView> EyeRenderer::locate_views(LocateInfo locate_info) const {
    auto info = blank<XrViewLocateInfo>();
    info.viewConfigurationType = device_.views;
    info.displayTime = locate_info.time;
    info.space = locate_info.base;
    auto state = blank<XrViewState>();
    std::vector views(colors_.size(), blank<XrView>());
    auto count = static_cast<std::uint32_t>(views.size());
    check(xrLocateViews(session_.handle(), &info, &state, count, &count, views.data()),
          "xrLocateViews");
    constexpr auto valid = XR_VIEW_STATE_POSITION_VALID_BIT | XR_VIEW_STATE_ORIENTATION_VALID_BIT;
    const auto is_pose = [](const XrView& view) {
        const XrMotion motion = motion_of(view);
        return motion.position && motion.rotation;
    };
    if ((state.viewStateFlags & valid) != valid || !std::ranges::all_of(views, is_pose)) {
        views.clear();
    }
    return views;
}

std::optional<Framebuffer> EyeRenderer::show(LocateInfo locate_info, Range range,
                                             const xr::Connection::Draw& draw) {
    range = usable(range);
    std::vector<XrView> views;
    runtime_.attempt("that frame's picture", [&] { views = locate_views(locate_info); });
    if (views.empty()) {
        return std::nullopt;
    }
    session_.begin_frame();
    context_.restore();
    draw({.eyes = {eye_of(views.front(), range), eye_of(views.back(), range)},
          .framebuffer = target_->framebuffer(),
          .see_through = device_.shows_room()});
    const GLuint resolved = target_->resolve().id;
    submit(views, locate_info.base, range, resolved);
    return Framebuffer{.id = resolved, .size = size_};
}

void EyeRenderer::submit(std::span<const XrView> views, XrSpace space, Range range,
                         GLuint resolved) {
    std::array<XrCompositionLayerProjectionView, 2> pictures{};
    for (std::size_t index = 0; index < views.size(); ++index) {
        auto& picture = pictures.at(index) = blank<XrCompositionLayerProjectionView>();
        picture.pose = views[index].pose;
        picture.fov = views[index].fov;
        picture.subImage = colors_[index].fill(resolved, static_cast<int>(index) * size_.x);
    }
    auto layer = blank<XrCompositionLayerProjection>();
    if (device_.blend == XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND || device_.needs_passthrough) {
        layer.layerFlags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT;
    }
    layer.space = space;
    layer.viewCount = static_cast<std::uint32_t>(views.size());
    layer.views = pictures.data();

    std::array<XrCompositionLayerDepthInfoKHR, 2> depths{};
    const auto end_with_depth = [&] {
        for (std::size_t index = 0; index < views.size(); ++index) {
            auto& depth = depths.at(index) = blank<XrCompositionLayerDepthInfoKHR>();
            depth.subImage =
                depths_[index].fill(target_->framebuffer().id, static_cast<int>(index) * size_.x);
            depth.maxDepth = 1;
            depth.nearZ = range.near_plane;
            depth.farZ = range.far_plane;
            pictures.at(index).next = &depth;
        }
        session_.end_frame(&layer);
    };
    if (depths_.empty() || !runtime_.attempt("depth", end_with_depth)) {
        depths_.clear();
        pictures[0].next = pictures[1].next = nullptr;
        session_.end_frame(&layer);
    }
}

}  // namespace troupe::openxr
