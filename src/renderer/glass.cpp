#include "glass.hpp"

namespace troupe::renderer {

Eyes Glass::begin(const Eyes& eyes, MeshPainter& meshes, const ViewBlock& view, DrawCost& cost) {
    const Framebuffer& source = eyes.framebuffer();
    opaque_colors_.copy_colors(source);
    opaque_colors_.make_mipmaps();
    if (!opaque_depths_.copy_depths(source)) {
        opaque_depths_.fit(source.size, plain_depths);
        view.bind(eyes.into(opaque_depths_.framebuffer()));
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    glass_depths_.fit(source.size, plain_depths);
    view.bind(eyes.into(glass_depths_.framebuffer()));
    glClear(GL_DEPTH_BUFFER_BIT);
    meshes.draw_solid_glass({.depth_only = true}, cost);
    bind_texture(glass_depths_unit, GL_TEXTURE_2D, glass_depths_.texture());

    picture_.fit(source.size, {GL_RGBA16F});
    const Eyes behind = eyes.into(picture_.framebuffer());
    // A texture may not be read while it is attached.
    picture_.attach_depths(0);
    bind_texture(maps_unit + 1, GL_TEXTURE_2D, opaque_depths_.texture());
    cut_holes_.draw(opaque_colors_, behind, view, cost);
    picture_.attach_depths(opaque_depths_.texture());

    bind_texture(behind_unit, GL_TEXTURE_2D, opaque_colors_.texture());
    view.bind(behind, true);
    return behind;
}

void Glass::finish() const {
    picture_.make_mipmaps();
    bind_texture(behind_unit, GL_TEXTURE_2D, picture_.texture());
}

}  // namespace troupe::renderer
