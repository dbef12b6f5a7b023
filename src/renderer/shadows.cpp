#include "shadows.hpp"

namespace troupe::renderer {

Shadows::Shadows(Of lights) : for_lamps_{lights == Of::lamps} {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void Shadows::allocate(std::size_t count) {
    layers_.assign(count, {});
    glBindTexture(GL_TEXTURE_2D_ARRAY, map_.id());
    // Depths in perspective need more bits.
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, for_lamps_ ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT16,
                 size_, size_, static_cast<GLsizei>(count), 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
}

void Shadows::draw(std::span<const ShadowView> views, float detail_error, MeshPainter& meshes,
                   const ViewBlock& view, DrawCost& cost) {
    if (views.size() > layers_.size()) {
        allocate(views.size());
    }
    // The sun's casters that lie before a cascade are flattened onto its near plane.
    (for_lamps_ ? glDisable : glEnable)(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    const Framebuffer target{framebuffer_.id(), glm::ivec2{size_}};
    for (std::size_t index = 0; index < views.size(); ++index) {
        const auto& [eye, culling] = views[index];
        // Surfaces are tested a texel above themselves, so a caster may be off by half a texel.
        const Sight sight{Eyes{View{eye.pose, culling, target}}, std::min(detail_error, 0.5F)};
        Layer layer{views[index], meshes.caster_revisions(sight.frustum), detail_error};
        if (layer == layers_[index] && std::ranges::count(layer.casters, 0) == 0) {
            continue;
        }
        layers_[index] = std::move(layer);
        view.bind(Eyes{View{eye.pose, eye.projection, target}});
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map_.id(), 0,
                                  static_cast<GLint>(index));
        glClear(GL_DEPTH_BUFFER_BIT);
        meshes.draw_casters(sight, for_lamps_, cost);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    bind_texture(for_lamps_ ? lamp_shadows_unit : shadows_unit, GL_TEXTURE_2D_ARRAY, map_.id());
}

}  // namespace troupe::renderer
