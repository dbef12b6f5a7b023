#include <troupe/renderer/renderer.hpp>

#include "foreign_state.hpp"
#include "platform/context.hpp"
#include "platform/render_target.hpp"
#include "view_painter.hpp"

#include <troupe/platform/surface.hpp>

#include <set>

namespace troupe {
namespace {

constexpr int camera_samples = 4;

/// What a camera that draws into a texture keeps from frame to frame.
struct TextureView {
    renderer::ViewPainter painter;
    std::optional<platform::RenderTarget> target;
};

}  // namespace

class Renderer::State {
public:
    DrawCost draw(const DrawList& list, const renderer::Eyes& eyes) {
        DrawCost cost;
        renderer::reset_foreign_state();
        painters_.begin_frame(list, cost);
        draw_texture_cameras(list, renderer::Frustum{eyes}, cost);
        main_.draw(list, eyes, renderer::Overlays::drawn, painters_, cost);
        glDisable(GL_CLIP_DISTANCE0);
        return cost;
    }

    std::vector<std::string> take_faults() { return painters_.meshes.take_faults(); }

private:
    void draw_texture_cameras(const DrawList& list, const renderer::Frustum& seen, DrawCost& cost) {
        const auto is_gone = [&list](const auto& entry) {
            return std::ranges::count(list.texture_cameras, entry.first, &DrawTextureCamera::id) ==
                   0;
        };
        std::erase_if(texture_views_, is_gone);
        std::erase_if(painters_.pictures, is_gone);
        begun_.clear();
        draw_pictures_in(list, seen, cost);
    }

    /// Draws the pictures that may be seen in the frustum, each at most once in a frame.
    void draw_pictures_in(const DrawList& list, const renderer::Frustum& seen, DrawCost& cost) {
        for (const DrawTextureCamera& camera : list.texture_cameras) {
            const bool is_due = camera.live || !painters_.pictures.contains(camera.id);
            if (is_due && painters_.meshes.shows_camera(camera.id, seen) &&
                begun_.insert(camera.id).second) {
                draw_into_texture(list, camera, cost);
            }
        }
    }

    void draw_into_texture(const DrawList& list, const DrawTextureCamera& source, DrawCost& cost) {
        constexpr int largest_side = 4096;
        const glm::ivec2 size = glm::clamp(source.size, 1, largest_side);
        TextureView& view = texture_views_[source.id];
        const platform::RenderTarget& target =
            view.target && view.target->framebuffer().size == size
                ? *view.target
                : view.target.emplace(size, camera_samples);
        const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        const renderer::Eyes eye{
            View{source.camera.pose, source.camera.projection(aspect), target.framebuffer()}};
        draw_pictures_in(list, renderer::Frustum{eye}, cost);
        view.painter.draw(list, eye, renderer::Overlays::left_out, painters_, cost);

        // The camera may see its own picture, so that is replaced only now. A texture's first row
        // is its top.
        renderer::ScreenImage& picture = painters_.pictures[source.id];
        picture.fit(size, {GL_SRGB8_ALPHA8});
        target.resolve();
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture.framebuffer().id);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, size.y, size.x, 0, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        picture.make_mipmaps();
    }

    renderer::Painters painters_;
    renderer::ViewPainter main_;
    std::map<std::uint64_t, TextureView> texture_views_;
    /// The texture cameras that this frame has begun to draw.
    std::set<std::uint64_t> begun_;
};

Renderer::Renderer() : Renderer{nullptr} {}

Renderer::Renderer(GlLoader loader) {
    if (loader != nullptr) {
        platform::load_gl(loader);
    } else if (glCreateProgram == nullptr) {
        throw PlatformError{
            "a Renderer needs a GL context: make a Window or an Offscreen first, or give it the "
            "loader of your own"};
    }
    renderer::reset_foreign_state();
    state_ = std::make_unique<State>();
}

Renderer::~Renderer() = default;

DrawCost Renderer::draw(const DrawList& list, const View& view) {
    return state_->draw(list, renderer::Eyes{view});
}

DrawCost Renderer::draw_stereo(const DrawList& list, const StereoView& view) {
    return state_->draw(list, renderer::Eyes{view});
}

std::vector<std::string> Renderer::take_faults() {
    return state_->take_faults();
}

}  // namespace troupe
