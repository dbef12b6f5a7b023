#include "occlusion.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace troupe::renderer {

void Occlusion::draw(const DrawEffects& effects, const Eyes& eyes, MeshPainter& meshes,
                     const ViewBlock& view, DrawCost& cost) {
    const glm::ivec2 size = halved(eyes.framebuffer().size, eyes.count());
    depths_.fit(size, plain_depths);
    noisy_.fit(size, {GL_RG32F, GL_RG});
    blurred_.fit(size, {GL_RG32F, GL_RG});

    view.bind(eyes.into(depths_.framebuffer()));
    glClear(GL_DEPTH_BUFFER_BIT);
    meshes.draw_opaque({.depth_only = true}, cost);

    find_.set("radius", effects.ambient_occlusion_radius);
    blur_.set("radius", effects.ambient_occlusion_radius);
    find_.set("strength", effects.ambient_occlusion);
    glProgramUniformMatrix4fv(find_.program().id(), locate(find_.program(), "from_clip"), 2,
                              GL_FALSE, glm::value_ptr(eyes.from_clip()[0]));
    find_.draw(depths_, eyes.into(noisy_.framebuffer()), view, cost);
    blur_.draw(noisy_, eyes.into(blurred_.framebuffer()), view, cost);
    bind_texture(occlusion_unit, GL_TEXTURE_2D, blurred_.texture());
}

}  // namespace troupe::renderer
