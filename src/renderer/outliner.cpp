#include "outliner.hpp"

namespace troupe::renderer {
namespace {

/// The opacity of an outline where something is in front of it.
constexpr float hidden_opacity = 0.25F;

}  // namespace

void Outliner::draw(const DrawList& list, const Eyes& eyes, const Sight& sight, MeshPainter& meshes,
                    const ViewBlock& view, DrawCost& cost) {
    for (const DrawOutline& outline : list.outlines) {
        if (outline.instances.empty()) {
            continue;
        }
        depths_.fit(eyes.framebuffer().size, plain_depths);
        view.bind(eyes.into(depths_.framebuffer()));
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        const bool is_seen = meshes.draw_depths(outline.instances, sight, cost);
        glDepthMask(GL_FALSE);
        if (!is_seen) {
            continue;
        }
        for (const auto& [test, opacity] :
             {std::pair{GL_GREATER, hidden_opacity}, {GL_LEQUAL, 1.0F}}) {
            glDepthFunc(test);
            edges_.set("color", {outline.color, opacity});
            edges_.draw(depths_, eyes, view, cost, ScreenPass::Depths::tested);
        }
    }
    view.bind(eyes);
}

}  // namespace troupe::renderer
