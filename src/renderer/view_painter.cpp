// The order of a view's passes.

#include "view_painter.hpp"

#include "made.hpp"

namespace troupe::renderer {
namespace {

/// Casters up to this many radii towards the sun cast shadows into a cascade.
constexpr float cascade_reach = 1000;

void start_opaque() {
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

bool has_signs(const DrawList& list) {
    return !list.labels.empty() || !list.gauges.empty() || !list.panels.empty();
}

}  // namespace

void Painters::begin_frame(const DrawList& list, DrawCost& cost) {
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    textures.forget_unloaded();
    if (particles) {
        particles->forget_unloaded();
    }
    meshes.take(list, cost);
}

void ViewPainter::draw(const DrawList& list, const Eyes& eyes, Overlays overlays,
                       Painters& painters, DrawCost& cost) {
    start_opaque();
    const Sight sight{eyes, list.detail_error};
    PassFeatures features = prepare_light(list, eyes, sight, painters, cost);
    painters.meshes.select(sight, cost);
    features.occlusion = list.effects.ambient_occlusion > 0;
    features.bloom = list.effects.bloom > 0;
    if (features.occlusion) {
        made(occlusion_).draw(list.effects, eyes, painters.meshes, painters.view, cost);
    }

    painters.view.bind(eyes);
    const Eyes drawn = features.bloom ? eyes.into(made(bloom_).begin(eyes.framebuffer())) : eyes;
    const glm::vec4 background = eyes.see_through() ? glm::vec4{0} : glm::vec4{list.background, 1};
    // The sky fills every sample that the meshes leave.
    const bool shows_sky = list.sky && list.sky->shown && !eyes.see_through();
    if (!shows_sky) {
        glClearBufferfv(GL_COLOR, 0, &background.x);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    painters.meshes.draw_opaque(features, cost);
    if (shows_sky) {
        made(painters.sky, painters.textures).draw(eyes.count(), cost);
    }

    start_blending();
    if (has_signs(list)) {
        made(painters.signs, painters.textures).prepare(list, eyes, cost);
    }
    if (painters.meshes.has_glass()) {
        draw_glass(list, drawn, features, painters, cost);
    }
    draw_see_through(list, drawn, features, painters, cost);
    if (features.bloom) {
        made(bloom_).finish(list.effects.bloom, eyes, painters.view, cost);
        start_blending();
    }
    if (overlays == Overlays::drawn) {
        draw_overlays(list, eyes, sight, painters, cost);
    }
}

void ViewPainter::draw_overlays(const DrawList& list, const Eyes& eyes, const Sight& sight,
                                Painters& painters, DrawCost& cost) {
    if (!list.outlines.empty()) {
        made(outliner_).draw(list, eyes, sight, painters.meshes, painters.view, cost);
    }
    if (list.rig && list.rig->fade + list.rig->vignette > 0 &&
        (eyes.count() == 2 || eyes.pose() == list.rig->head.pose)) {
        made(veil_).draw(*list.rig, eyes, cost);
        start_blending();
    }
    if (has_signs(list)) {
        made(painters.signs, painters.textures).draw_on_screen(cost);
    }
}

PassFeatures ViewPainter::prepare_light(const DrawList& list, const Eyes& eyes, const Sight& sight,
                                        Painters& painters, DrawCost& cost) {
    lighting_.choose(list, eyes, sight);
    std::vector<Cascade> cascades;
    if (const DrawLight* sun = lighting_.sun()) {
        cascades =
            plan_cascades(eyes, sun->direction, painters.meshes.lit_bounds(), list.shadow_distance);
    }
    cost.uploaded_bytes += lighting_.bind(list, eyes, sight, cascades);

    const auto draw_shadows = [&](std::optional<Shadows>& shadows, Shadows::Of lights,
                                  const std::vector<ShadowView>& views) {
        if (!views.empty()) {
            made(shadows, lights)
                .draw(views, list.detail_error, painters.meshes, painters.view, cost);
        }
        return !views.empty();
    };
    std::vector<ShadowView> of_sun;
    of_sun.reserve(cascades.size());
    for (const Cascade& cascade : cascades) {
        of_sun.push_back({{cascade.pose, cascade.projection()}, cascade.projection(cascade_reach)});
    }
    std::vector<ShadowView> of_lamps;
    for (const LampShadow& lamp : lighting_.lamp_shadows()) {
        for (std::size_t face = 0; face < lamp.layer_count(); ++face) {
            of_lamps.push_back({lamp.eye(face), lamp.eye(face).projection});
        }
    }
    const PassFeatures features{
        .shadows = draw_shadows(sun_shadows_, Shadows::Of::sun, of_sun),
        .lamp_shadows = draw_shadows(lamp_shadows_, Shadows::Of::lamps, of_lamps),
        .clusters = lighting_.has_clusters(),
        .sky = list.sky || (has_no_light(list) && painters.meshes.has_lit())};
    if (features.sky) {
        painters.view.bind(eyes);
        made(painters.sky, painters.textures)
            .prepare(list.sky.value_or(DrawSky{.studio = true}), cost);
    }
    return features;
}

void ViewPainter::draw_glass(const DrawList& list, const Eyes& eyes, PassFeatures features,
                             Painters& painters, DrawCost& cost) {
    Glass& glass = made(glass_);
    start_opaque();
    const Eyes behind = glass.begin(eyes, painters.meshes, painters.view, cost);
    start_blending();
    PassFeatures peeled = features;
    peeled.bloom = false;
    peeled.behind_glass = true;
    painters.meshes.draw_solid_glass(peeled, cost);
    draw_see_through(list, behind, peeled, painters, cost);
    glass.finish();

    painters.view.bind(eyes);
    glDepthMask(GL_TRUE);
    painters.meshes.draw_solid_glass(features, cost);
    glDepthMask(GL_FALSE);
}

void ViewPainter::draw_see_through(const DrawList& list, const Eyes& eyes, PassFeatures features,
                                   Painters& painters, DrawCost& cost) {
    if (has_signs(list)) {
        const SignPainter& signs = made(painters.signs, painters.textures);
        signs.draw_in_world(cost);
        if (painters.meshes.has_blended() || !list.lines.empty() || !list.particles.empty()) {
            signs.write_depth(cost);
        }
    }
    if (!list.lines.empty()) {
        made(painters.lines).draw(list.lines, eyes.count(), cost);
    }
    painters.meshes.draw_blended(features, cost);
    if (!list.particles.empty()) {
        made(painters.particles, painters.textures).draw(list, eyes, depths_, cost);
        start_blending();
    }
}

}  // namespace troupe::renderer
