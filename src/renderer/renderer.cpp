// The order of a frame's passes.

#include <troupe/renderer/renderer.hpp>

#include "foreign_state.hpp"
#include "lighting.hpp"
#include "line_painter.hpp"
#include "particle_painter.hpp"
#include "platform/context.hpp"
#include "shadows.hpp"
#include "sign_painter.hpp"
#include "sky_painter.hpp"

#include <troupe/platform/surface.hpp>

namespace troupe {
namespace {

void start_opaque() {
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(1);
}

void start_blending() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

/// Creates a painter on first use. Most worlds need few of them, and each takes time to compile.
template <class Painter, class... Arguments>
Painter& made(std::optional<Painter>& painter, Arguments&... arguments) {
    return painter ? *painter : painter.emplace(arguments...);
}

}  // namespace

class Renderer::State {
public:
    DrawCost draw(const DrawList& list, const renderer::Eyes& eyes, bool see_through) {
        cost_ = {};
        renderer::reset_foreign_state();
        start_opaque();
        textures_.forget_unloaded();
        if (particles_) {
            particles_->forget_unloaded();
        }
        meshes_.take(list, cost_);
        const renderer::PassFeatures features = prepare_light(list, eyes);

        view_.bind(eyes);
        const glm::vec4 background = see_through ? glm::vec4{0} : glm::vec4{list.background, 1};
        glClearColor(background.r, background.g, background.b, background.a);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        meshes_.draw_opaque(eyes, features, cost_);
        if (list.sky && list.sky->shown && !see_through) {
            made(sky_, textures_).draw(eyes.count(), cost_);
        }
        draw_blended(list, eyes, features);
        glDisable(GL_CLIP_DISTANCE0);
        return cost_;
    }

    std::vector<std::string> take_faults() { return meshes_.take_faults(); }

private:
    renderer::PassFeatures prepare_light(const DrawList& list, const renderer::Eyes& eyes) {
        lighting_.choose(list, eyes);
        std::vector<renderer::Cascade> cascades;
        if (const DrawLight* sun = lighting_.sun()) {
            cascades =
                plan_cascades(eyes, sun->direction, meshes_.lit_bounds(), list.shadow_distance);
        }
        lighting_.bind(list, eyes, cascades);
        if (!cascades.empty()) {
            made(shadows_).draw(cascades, meshes_, view_, cost_);
        }
        if (list.sky) {
            view_.bind(eyes);
            made(sky_, textures_).prepare(*list.sky, cost_);
        }
        return {.shadows = !cascades.empty(), .sky = list.sky.has_value()};
    }

    void draw_blended(const DrawList& list, const renderer::Eyes& eyes,
                      renderer::PassFeatures features) {
        start_blending();
        const bool has_signs = !list.labels.empty() || !list.gauges.empty() || !list.panels.empty();
        if (has_signs) {
            renderer::SignPainter& signs = made(signs_, textures_);
            signs.prepare(list, eyes, cost_);
            signs.draw_in_world(cost_);
            if (meshes_.has_blended() || !list.lines.empty() || !list.particles.empty()) {
                signs.write_depth(cost_);
            }
        }
        if (!list.lines.empty()) {
            made(lines_).draw(list.lines, eyes.count(), cost_);
        }
        meshes_.draw_blended(eyes, features, cost_);
        if (!list.particles.empty()) {
            made(particles_, textures_).draw(list, eyes, cost_);
            start_blending();
        }
        if (has_signs) {
            made(signs_, textures_).draw_on_screen(cost_);
        }
    }

    renderer::ViewBlock view_;
    renderer::Lighting lighting_;
    renderer::TextureCache textures_;
    renderer::MeshPainter meshes_{textures_};
    std::optional<renderer::Shadows> shadows_;
    std::optional<renderer::SkyPainter> sky_;
    std::optional<renderer::LinePainter> lines_;
    std::optional<renderer::ParticlePainter> particles_;
    std::optional<renderer::SignPainter> signs_;
    DrawCost cost_;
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
    return state_->draw(list, renderer::Eyes{view}, false);
}

DrawCost Renderer::draw_stereo(const DrawList& list, const StereoView& view) {
    return state_->draw(list, renderer::Eyes{view}, view.see_through);
}

std::vector<std::string> Renderer::take_faults() {
    return state_->take_faults();
}

}  // namespace troupe
