#include "shadows.hpp"

namespace troupe::renderer {
namespace {

/// Casters up to this many radii towards the sun are flattened onto a cascade's near plane.
constexpr float reach = 1000;

}  // namespace

Shadows::Shadows() {
    glBindTexture(GL_TEXTURE_2D_ARRAY, map_.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, shadow_size, shadow_size,
                 max_cascades, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void Shadows::draw(std::span<const Cascade> cascades, MeshPainter& meshes, const ViewBlock& view,
                   DrawCost& cost) {
    if (casters_ != meshes.caster_revisions() || std::ranges::count(casters_, 0) > 0) {
        casters_ = meshes.caster_revisions();
        cascades_.clear();
    }
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    for (std::size_t layer = 0; layer < cascades.size(); ++layer) {
        if (layer < cascades_.size() && cascades_[layer] == cascades[layer]) {
            continue;
        }
        view.bind(cascades[layer].eyes({framebuffer_.id(), glm::ivec2{shadow_size}}));
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map_.id(), 0,
                                  static_cast<GLint>(layer));
        glClear(GL_DEPTH_BUFFER_BIT);
        meshes.draw_casters(layer, Frustum{cascades[layer].eyes({}, reach)}, cost);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    cascades_.assign(cascades.begin(), cascades.end());
    bind_texture(shadows_unit, GL_TEXTURE_2D_ARRAY, map_.id());
}

}  // namespace troupe::renderer
