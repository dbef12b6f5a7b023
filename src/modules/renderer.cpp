// Draws the world on each frame's canvas. It makes no GL call until a frame has a canvas.

#include "visuals/framing_camera.hpp"

#include <troupe/core/module.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/fault_screen.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/renderer/renderer.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <map>

namespace troupe {
namespace {

/// Adds a banner across the view. The banner is raised above the bottom edge, because games put
/// their own text there.
DrawList with_banner(DrawList list, const std::string& text) {
    constexpr float line = 0.03F;
    constexpr float wider_than_any_view = 8;
    const float height = line * static_cast<float>(std::ranges::count(text, '\n') + 2);
    const float middle = 0.86F - (height / 2);
    list.gauges.push_back({.sign = {.screen = glm::vec2{0.5F, middle},
                                    .color = {0.2F, 0.005F, 0.005F, 0.95F},
                                    .topmost = true},
                           .size = {wider_than_any_view, height}});
    list.labels.push_back({.sign = {.screen = glm::vec2{0.015F, middle}, .topmost = true},
                           .text = text,
                           .size = line,
                           .align = Align::left});
    return list;
}

/// A list with no lights at all gets its studio from the renderer.
void add_studio(const glm::mat4& /*world*/, DrawList& list) {
    if (!list.sky && !list.lights.empty()) {
        list.sky = {.light = 0.6F, .shown = false, .studio = true};
    }
}

class Rendering final : public Subsystem, public ext::FaultScreen {
public:
    static void describe(SubsystemType<Rendering>& type) {
        ext::provides<ext::FaultScreen>(type);
        type.name("renderer").doc("Draws the visual world with OpenGL.").needs<Visuals>();
    }

    void stop() override { studio_.withdraw(); }

    void frame(const Frame& frame) override {
        if (frame.canvas == nullptr) {
            return;
        }
        if (!renderer_) {
            renderer_.emplace();
            if (frame.canvas->shows_model) {
                studio_.show(*this, add_studio);
            }
        }
        const glm::vec2 size{frame.canvas->framebuffer.size};
        const DrawList& gathered = world().subsystem<Visuals>().draw_list(
            frame.blend, frame.canvas->stereo ? std::nullopt : std::optional{size.x / size.y});
        const std::optional<DrawList> captioned =
            caption.empty() ? std::nullopt : std::optional{with_banner(gathered, caption)};
        const DrawList& list = captioned ? *captioned : gathered;
        if (std::optional<StereoView> stereo = frame.canvas->stereo) {
            for (Eye& eye : stereo->eyes) {
                eye.pose = list.rig.value_or(DrawRig{}).space * eye.pose;
            }
            renderer_->draw_stereo(list, *stereo);
        } else {
            renderer_->draw(list, view_of(list, *frame.canvas));
        }
        report_faults(list);
        frame.canvas->drawn = true;
    }

private:
    void report_faults(const DrawList& list) {
        const auto each_shader = [&list](const auto& visit) {
            for (const DrawBatch& batch : list.batches) {
                for (const auto stage : {&DrawMaterial::shader, &DrawMaterial::vertex_shader}) {
                    if (batch.material && *batch.material.*stage) {
                        visit(*batch.material.*stage);
                    }
                }
            }
        };
        for (const std::string& fault : renderer_->take_faults()) {
            bool held = false;
            each_shader([&](const auto& shader) {
                if (holds_faults && fault.starts_with(shader->file + ':')) {
                    refused_[shader] = fault;
                    held = true;
                }
            });
            if (!held) {
                world().log(Severity::error, fault);
            }
        }
        shader_faults.clear();
        for (const auto& refused : refused_) {
            bool used = false;
            each_shader([&](const auto& shader) { used = used || shader == refused.first; });
            if (used) {
                shader_faults.push_back(refused.second);
            }
        }
    }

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
    ext::Drawable studio_;
    visuals::FramingCamera framing_;
    std::map<std::shared_ptr<const DrawShader>, std::string> refused_;
};

}  // namespace
}  // namespace troupe

TROUPE_MODULE(renderer, registry) {
    registry.add<troupe::Rendering>();
}
