// Swapchains, as textures of the application's own context. No GL binding is disturbed.

#include "calls.hpp"

namespace test_runtime {
namespace {

constexpr std::uint32_t image_count = 3;

const std::map<std::string, std::int64_t> formats{
    {"rgba8", GL_RGBA8},
    {"rgba16f", GL_RGBA16F},
    {"srgb8_alpha8", GL_SRGB8_ALPHA8},
    {"depth16", GL_DEPTH_COMPONENT16},
    {"depth24", GL_DEPTH_COMPONENT24},
    {"depth32f", GL_DEPTH_COMPONENT32F},
};

std::vector<std::int64_t> offered_formats() {
    std::vector<std::int64_t> offered;
    for (const Json& name : runtime().script.device("formats")) {
        offered.push_back(formats.at(name));
    }
    return runtime().session->headless() ? std::vector<std::int64_t>{} : offered;
}

XrResult list_formats(XrSession /*session*/, std::uint32_t capacity, std::uint32_t* count,
                      std::int64_t* items) {
    return enumerate(offered_formats(), capacity, count, items);
}

XrResult create_swapchain(XrSession /*session*/, const XrSwapchainCreateInfo* info,
                          XrSwapchain* handle) {
    require(std::ranges::count(offered_formats(), info->format) != 0,
            XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED, Rule::other, "this format was not offered");
    require(info->width > 0 && info->height > 0 && info->arraySize > 0 && info->mipCount > 0 &&
                info->faceCount == 1 && info->sampleCount == 1,
            XR_ERROR_VALIDATION_FAILURE, Rule::other, "a size or a count is out of range");
    require_context();
    const bool was_clean = glGetError() == GL_NO_ERROR;
    leave_gl_error();
    const auto is_refused = [&](const Json& name) { return formats.at(name) == info->format; };
    if (!was_clean || std::ranges::any_of(runtime().script.device("refused_formats"), is_refused)) {
        return was_clean ? XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED : XR_ERROR_RUNTIME_FAILURE;
    }
    Swapchain swapchain{.info = *info};
    if (!swapchain.holds_depth() && info->format != GL_SRGB8_ALPHA8 &&
        runtime().script.offers("formats", "srgb8_alpha8")) {
        complain(Rule::srgb, "sRGB was offered, and another colour format was chosen");
    }
    for (std::uint32_t index = 0; index < image_count; ++index) {
        swapchain.images.push_back(std::make_unique<Texture>(*info));
    }
    *handle = new_handle<XrSwapchain>();
    runtime().swapchains.emplace(*handle, std::move(swapchain));
    return XR_SUCCESS;
}

XrResult destroy_swapchain(XrSwapchain handle) {
    require_context();
    runtime().swapchains.erase(handle);
    return XR_SUCCESS;
}

XrResult list_images(XrSwapchain handle, std::uint32_t capacity, std::uint32_t* count,
                     XrSwapchainImageBaseHeader* items) {
    std::size_t index = 0;
    for (XrSwapchainImageOpenGLKHR& image : room_for(
             image_count, capacity, count, reinterpret_cast<XrSwapchainImageOpenGLKHR*>(items))) {
        image.image = runtime().swapchains.at(handle).images.at(index++)->id();
    }
    return XR_SUCCESS;
}

XrResult acquire_image(XrSwapchain handle, const XrSwapchainImageAcquireInfo* /*info*/,
                       std::uint32_t* index) {
    Swapchain& swapchain = runtime().swapchains.at(handle);
    require(swapchain.acquired.size() < image_count, XR_ERROR_CALL_ORDER_INVALID, Rule::image_order,
            "every image is acquired already");
    *index = swapchain.next++ % image_count;
    swapchain.acquired.push_back(*index);
    return XR_SUCCESS;
}

XrResult wait_image(XrSwapchain handle, const XrSwapchainImageWaitInfo* /*info*/) {
    Swapchain& swapchain = runtime().swapchains.at(handle);
    require(!swapchain.acquired.empty() && !swapchain.ready, XR_ERROR_CALL_ORDER_INVALID,
            Rule::image_order, "no image is acquired, or the last was not released");
    if (runtime().session->timeouts > 0) {
        --runtime().session->timeouts;
        note("timeout");
        return XR_TIMEOUT_EXPIRED;
    }
    // What was drawn too early, or is not drawn at all, shows as magenta at no distance.
    require_context();
    constexpr std::array<float, 4> magenta{1, 0, 1, 1};
    const bool depth = swapchain.holds_depth();
    glClearTexImage(swapchain.images.at(swapchain.acquired.front())->id(), 0,
                    depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT,
                    depth ? nullptr : magenta.data());
    swapchain.ready = true;
    return XR_SUCCESS;
}

XrResult release_image(XrSwapchain handle, const XrSwapchainImageReleaseInfo* /*info*/) {
    Swapchain& swapchain = runtime().swapchains.at(handle);
    require(std::exchange(swapchain.ready, false), XR_ERROR_CALL_ORDER_INVALID, Rule::image_order,
            "no wait for this image has succeeded");
    swapchain.released = swapchain.acquired.front();
    swapchain.acquired.pop_front();
    return XR_SUCCESS;
}

/// From the bottom row up, as they are stored: sRGB is not decoded.
template <class Channel>
Json pixels_of(GLuint texture, const XrSwapchainSubImage& image, GLenum format, GLenum type) {
    const auto& [offset, extent] = image.imageRect;
    std::vector<Channel> pixels(static_cast<std::size_t>(extent.width) * extent.height * 4 /
                                sizeof(Channel));
    glGetTextureSubImage(texture, 0, offset.x, offset.y, static_cast<GLint>(image.imageArrayIndex),
                         extent.width, extent.height, 1, format, type,
                         static_cast<GLsizei>(pixels.size() * sizeof(Channel)), pixels.data());
    return pixels;
}

}  // namespace

void leave_gl_error() {
    if (runtime().script.offers("quirks", "leaves_gl_errors")) {
        glEnable(GL_INVALID_ENUM);
    }
}

Texture::Texture(const XrSwapchainCreateInfo& info) {
    const auto format = static_cast<GLenum>(info.format);
    const auto width = static_cast<GLsizei>(info.width);
    const auto height = static_cast<GLsizei>(info.height);
    if (info.arraySize == 1) {
        glCreateTextures(GL_TEXTURE_2D, 1, &id_);
        glTextureStorage2D(id_, 1, format, width, height);
    } else {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &id_);
        glTextureStorage3D(id_, 1, format, width, height, static_cast<GLsizei>(info.arraySize));
    }
}

Texture::~Texture() {
    glDeleteTextures(1, &id_);
}

bool Swapchain::holds_depth() const {
    return info.format == GL_DEPTH_COMPONENT16 || info.format == GL_DEPTH_COMPONENT24 ||
           info.format == GL_DEPTH_COMPONENT32F;
}

Json inspect(const XrSwapchainSubImage& image, bool depth, bool with_pixels) {
    check(image.swapchain);
    const Swapchain& swapchain = runtime().swapchains.at(image.swapchain);
    require(swapchain.released.has_value(), XR_ERROR_LAYER_INVALID, Rule::image_order,
            "the swapchain has released no image");
    require(swapchain.holds_depth() == depth && image.imageArrayIndex < swapchain.info.arraySize,
            XR_ERROR_VALIDATION_FAILURE, Rule::other, "the swapchain has no such image");
    const auto& [offset, extent] = image.imageRect;
    require(offset.x >= 0 && offset.y >= 0 && extent.width > 0 && extent.height > 0 &&
                std::cmp_less_equal(offset.x + extent.width, swapchain.info.width) &&
                std::cmp_less_equal(offset.y + extent.height, swapchain.info.height),
            XR_ERROR_SWAPCHAIN_RECT_INVALID, Rule::other, "the rectangle is outside the image");
    Json facts{{"size", {extent.width, extent.height}}};
    if (with_pixels) {
        const GLuint texture = swapchain.images.at(*swapchain.released)->id();
        facts["pixels"] = depth
                              ? pixels_of<float>(texture, image, GL_DEPTH_COMPONENT, GL_FLOAT)
                              : pixels_of<std::uint8_t>(texture, image, GL_RGBA, GL_UNSIGNED_BYTE);
    }
    return facts;
}

std::vector<Function> swapchain_functions() {
    return {
        OFFER(xrEnumerateSwapchainFormats, list_formats),
        OFFER(xrCreateSwapchain, create_swapchain),
        OFFER(xrDestroySwapchain, destroy_swapchain),
        OFFER(xrEnumerateSwapchainImages, list_images),
        OFFER(xrAcquireSwapchainImage, acquire_image),
        OFFER(xrWaitSwapchainImage, wait_image),
        OFFER(xrReleaseSwapchainImage, release_image),
    };
}

}  // namespace test_runtime
