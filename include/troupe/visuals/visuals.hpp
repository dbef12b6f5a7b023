#pragma once

// The visual world holds everything that `Visual`, `Label`, `Light` and similar behaviours show. It
// needs no GL.
//
//     world.advance(seconds);
//     renderer.draw(world.subsystem<troupe::Visuals>().draw_list(world.blend()), view);

#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/visuals/draw_list.hpp>

#include <memory>

namespace troupe {

namespace ext {
class Drawable;
}

namespace visuals {
class VisualWorld;
}  // namespace visuals

/// The subsystem `@visuals`.
class TROUPE_API Visuals final : public Subsystem {
public:
    Color background{0.16F, 0.18F, 0.22F};
    /// The light that reaches every surface.
    Color ambient{0.5F, 0.5F, 0.53F};
    /// Multiplies all light before it is tone-mapped.
    float exposure = 1;
    ToneMapping tone_mapping = ToneMapping::neutral;
    /// How far from the eye there are shadows. Less makes them sharper.
    float shadow_distance = 60;
    /// These five are described at `DrawEffects`.
    std::uint32_t lamp_shadows = 0;
    float ambient_occlusion = 0;
    float ambient_occlusion_radius = 0.5F;
    float bloom = 0;
    float bloom_threshold = 1;
    /// By how many pixels a level of detail may differ from its full mesh.
    float detail_error = 1;

    Visuals();
    ~Visuals() override;

    static void describe(SubsystemType<Visuals>& type);

    /// The draw list, with poses interpolated `blend` of the way through the last step. Hidden
    /// visuals are left out. Call it between steps. The list is valid until the next call or dump.
    /// Panels on screen are laid out for a view of that `aspect`, or else for that of `@input`.
    [[nodiscard]] const DrawList& draw_list(float blend = 1, std::optional<float> aspect = {});
    /// Where an actor's mesh is in the last list returned; empty if it is not in that list.
    [[nodiscard]] std::optional<DrawIndex> index_of(Actor actor);

    /// Draws a debug line in world space, until the next step or for `seconds` of simulation time.
    /// Any lane may call this. The line is not saved.
    void draw_line(glm::vec3 from, glm::vec3 to, Color color = {}, double seconds = 0);

    /// Shows text at the bottom left of the next list only. Call it from a subsystem's `frame`.
    void add_caption(std::string text);
    /// Like `add_caption`, for a line in world space.
    void add_line(glm::vec3 from, glm::vec3 to, Color color = {});

    void phase(Phase phase, float dt) override;

    /// Adds "visuals" to the top level, and "drawn" to each actor.
    void dump(Actor actor, Value::Map& entries) override;

private:
    friend ext::Drawable;

    void attach();

    std::unique_ptr<visuals::VisualWorld> contents_;
    std::string caption_;
    std::vector<DrawLine> frame_lines_;
    /// Each line, with the time at which it expires.
    std::vector<std::pair<DrawLine, double>> lines_;
};

}  // namespace troupe
