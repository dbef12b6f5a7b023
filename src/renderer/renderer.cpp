#include <troupe/renderer/renderer.hpp>

#include "blend_order.hpp"
#include "lighting.hpp"
#include "sign_painter.hpp"
#include "surface_program.hpp"

#include <troupe/platform/surface.hpp>

#include <glm/matrix.hpp>

namespace troupe {
namespace {

void clear(const Framebuffer& framebuffer, glm::vec4 background) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id);
    glViewport(0, 0, framebuffer.size.x, framebuffer.size.y);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearColor(background.r, background.g, background.b, background.a);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void start_blending() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

void choose_faces(const MaterialData& material, const DrawState& state) {
    glFrontFace(state.mirrored ? GL_CW : GL_CCW);
    glCullFace(GL_BACK);
    (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

}  // namespace

class Renderer::State {
public:
    DrawCost draw(const DrawList& list, const renderer::Eyes& eyes, glm::vec4 background) {
        cost_ = {};
        models_.forget_unloaded();
        prepare(list, eyes);

        clear(eyes.framebuffer(), background);
        eye_count_ = eyes.count();
        (eye_count_ == 2 ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
        lighting_.bind(list, eyes);
        solid_.set_view(eyes);
        cut_out_.set_view(eyes);
        submit(list, opaque_);
        start_blending();
        const bool has_signs = !list.labels.empty() || !list.gauges.empty();
        if (has_signs) {
            draw_signs_in_world(list, eyes);
        }
        submit(list, blend_order_.arrange(blended_, batches_, eyes.centre()));
        if (has_signs) {
            signs_->draw_on_screen(cost_);
        }
        glDisable(GL_CLIP_DISTANCE0);
        return cost_;
    }

private:
    void prepare(const DrawList& list, const renderer::Eyes& eyes) {
        const renderer::Frustum frustum{eyes};
        batches_.resize(list.batches.size());
        opaque_.clear();
        blended_.clear();
        for (std::size_t index = 0; index < batches_.size(); ++index) {
            const DrawBatch& source = list.batches[index];
            const renderer::GpuMesh& mesh = models_.mesh(source, cost_.uploaded_bytes);
            renderer::GpuBatch& batch = batches_[index];
            cost_.uploaded_bytes += batch.update(source, mesh);
            batch.cull(frustum);
            if (source.state.blended) {
                batch.sort(eyes.centre());
            }
            cost_.uploaded_bytes += batch.commit();
            if (batch.chosen() > 0) {
                (source.state.blended ? blended_ : opaque_)
                    .push_back({.batch = index, .count = batch.chosen()});
            }
        }
    }

    void draw_signs_in_world(const DrawList& list, const renderer::Eyes& eyes) {
        if (!signs_) {
            signs_.emplace();
        }
        signs_->prepare(list, eyes, cost_);
        signs_->draw_in_world(cost_);
        if (!blended_.empty()) {
            signs_->write_depth(cost_);
        }
    }

    void submit(const DrawList& list, std::span<const renderer::Run> runs) {
        for (const renderer::Run& run : runs) {
            const DrawBatch& source = list.batches[run.batch];
            const MaterialData& material =
                source.model->materials[source.model->meshes[source.part].material];
            const bool cuts_out = source.state.cutout || material.alpha_mode == AlphaMode::mask;
            (cuts_out ? cut_out_ : solid_).use(material, source.state);
            choose_faces(material, source.state);
            batches_[run.batch].draw(run.first, run.count, eye_count_);
            cost_.draw_calls += 1;
            cost_.instances += run.count;
        }
    }

    renderer::SurfaceProgram solid_{false};
    renderer::SurfaceProgram cut_out_{true};
    renderer::Lighting lighting_;
    renderer::ModelCache models_;
    std::vector<renderer::GpuBatch> batches_;
    std::vector<renderer::Run> opaque_;
    std::vector<renderer::Run> blended_;
    renderer::BlendOrder blend_order_;
    std::optional<renderer::SignPainter> signs_;
    int eye_count_ = 1;
    DrawCost cost_;
};

Renderer::Renderer() {
    if (glCreateProgram == nullptr) {
        throw PlatformError{"a Renderer needs a GL context: make a Window or an Offscreen first"};
    }
    state_ = std::make_unique<State>();
}

Renderer::~Renderer() = default;

DrawCost Renderer::draw(const DrawList& list, const View& view) {
    return state_->draw(list, renderer::Eyes{view}, {list.background, 1});
}

DrawCost Renderer::draw_stereo(const DrawList& list, const StereoView& view) {
    return state_->draw(list, renderer::Eyes{view},
                        view.see_through ? glm::vec4{0} : glm::vec4{list.background, 1});
}

}  // namespace troupe
