// Draws the world on each frame's canvas. It touches GL only once it is given one.

#include "visuals/framing_camera.hpp"

#include <troupe/core/module.hpp>
#include <troupe/core/world.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/renderer/renderer.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {
namespace {

class Rendering final : public Subsystem {
public:
    static void describe(SubsystemType<Rendering>& type) {
        type.name("renderer").doc("Draws the visual world with OpenGL.").needs<Visuals>();
    }

    void frame(const Frame& frame) override {
        if (frame.canvas == nullptr) {
            return;
        }
        if (!renderer_) {
            renderer_.emplace();
        }
        const DrawList& list = world().subsystem<Visuals>().draw_list(frame.blend);
        if (std::optional<StereoView> stereo = frame.canvas->stereo) {
            for (Eye& eye : stereo->eyes) {
                eye.pose = list.rig.value_or(DrawRig{}).space * eye.pose;
            }
            renderer_->draw_stereo(list, *stereo);
        } else {
            renderer_->draw(list, view_of(list, *frame.canvas));
        }
        for (const std::string& fault : renderer_->take_faults()) {
            world().log(Severity::error, fault);
        }
        frame.canvas->drawn = true;
    }

private:
    View view_of(const DrawList& list, const Canvas& canvas) {
        const glm::vec2 size{canvas.framebuffer.size};
        const float aspect = size.x / size.y;
        if (!list.camera) {
            framing_.orbit(canvas.dragged);
            framing_.zoom(canvas.scrolled);
        }
        const DrawCamera camera = list.camera ? *list.camera : framing_.look_at(list, aspect);
        return {.pose = camera.pose,
                .projection = camera.projection(aspect),
                .framebuffer = canvas.framebuffer};
    }

    std::optional<Renderer> renderer_;
    visuals::FramingCamera framing_;
};

}  // namespace
}  // namespace troupe

TROUPE_MODULE(renderer, registry) {
    registry.add<troupe::Rendering>();
}
