#pragma once

// What there is to draw, as plain data for Troupe's renderer or another. Colours here are linear.

#include <troupe/core/compiler.hpp>
#include <troupe/visuals/atmosphere.hpp>
#include <troupe/visuals/draw_material.hpp>
#include <troupe/visuals/draw_particles.hpp>
#include <troupe/visuals/signs.hpp>

#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace troupe {

/// One instance of a mesh.
struct DrawInstance {
    glm::mat4x3 world{1};
    /// Red, green and blue stand in for the material's base colour. Alpha multiplies its alpha.
    glm::vec4 color{1};

    bool operator==(const DrawInstance&) const = default;
};

/// What the instances of a batch share, besides their mesh and its material.
struct DrawState {
    /// A pixel with less alpha than this is not drawn. Overrides the material's own cutoff.
    std::optional<float> cutout{};
    bool blended = false;   ///< Draw after everything opaque, farthest first.
    bool mirrored = false;  ///< The world matrices reverse the triangles' winding.
    bool lit = true;
    bool shadows = true;  ///< Whether it casts them, if it is lit and opaque.

    bool operator==(const DrawState&) const = default;
};

/// Instances that can be drawn with one call.
struct DrawBatch {
    std::shared_ptr<const ModelData> model{};  ///< Never null.
    std::uint32_t part = 0;                    ///< An index into the model's meshes.
    DrawState state{};
    std::vector<DrawInstance> instances{};
    /// Batches of the same revision have the same mesh and instances, so a renderer can keep what
    /// it has uploaded. A revision of 0 makes no such promise.
    std::uint64_t revision = 0;
    /// If this is not 0, that revision had the same instances, except at the indices in `changed`
    /// and any beyond the current end. `changed` is sorted.
    std::uint64_t previous_revision = 0;
    std::vector<std::uint32_t> changed{};

    /// If not null, this replaces the mesh's material.
    std::shared_ptr<const DrawMaterial> material{};
    /// Every instance has the same number of each. A vertex is moved by the weights of its mesh's
    /// morph targets, then by its joints, then by its instance's `world`.
    std::vector<float> morph_weights{};
    std::vector<glm::mat4x3> joints{};

    /// The material in effect.
    [[nodiscard]] const MaterialData& material_data() const {
        return material ? material->data : model->materials[model->meshes[part].material];
    }
};

/// Names one instance of a list.
struct DrawIndex {
    std::uint32_t batch = 0;
    std::uint32_t instance = 0;
};

/// A line of even width around what some instances cover together.
struct DrawOutline {
    glm::vec3 color{1};
    std::vector<DrawIndex> instances{};
};

/// One pixel wide, and unlit.
struct DrawLine {
    glm::vec3 from{0};
    glm::vec3 to{0};
    glm::vec4 color{1};

    bool operator==(const DrawLine&) const = default;
};

enum class LightKind : std::uint8_t { directional, point, spot };

struct DrawLight {
    LightKind kind = LightKind::directional;
    /// The colour that a white surface reflects when it faces the light, at one metre for a point
    /// or a spot. Black for a light that is switched off.
    glm::vec3 color{1};
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};  ///< The way the light travels, of unit length.
    float cone_degrees = 60;        ///< The full opening angle of a spot.
    float cone_softness = 0.2F;     ///< The fraction of that angle over which the light fades out.
    /// The distance at which a point or a spot has faded to nothing, or 0 for no limit.
    float range = 0;
    /// Only the first directional light with this flag casts shadows. For lamps, see `DrawEffects`.
    bool shadows = false;
};

struct TROUPE_API DrawCamera {
    glm::mat4 pose{1};         ///< With no scale. The camera looks along its -Z.
    float field_of_view = 50;  ///< Vertical, in degrees.
    float near_plane = 0.1F;
    float far_plane = 1000;
    float orthographic_height = 0;  ///< In metres. Above 0, there is no perspective.

    /// For a picture whose width is `aspect` times its height.
    [[nodiscard]] glm::mat4 projection(float aspect) const;
};

/// A camera whose picture materials can show.
struct DrawTextureCamera {
    std::uint64_t id = 0;
    DrawCamera camera{};
    glm::ivec2 size{1};  ///< In pixels.
    /// While this is false, the last picture stays. If there is none, one is drawn.
    bool live = true;
};

/// Where an `XrRig` puts the player.
struct DrawRig {
    glm::mat4 space{1};  ///< From the tracking space to the world's.
    DrawCamera head{};   ///< Also the list's `camera`, unless a `Camera` provides one.
    /// How far the head's whole view is darkened, and how far it is narrowed, from 0 to 1.
    float fade = 0;
    float vignette = 0;
};

struct DrawList {
    std::vector<DrawBatch> batches{};  ///< No batch is empty.
    std::vector<DrawGauge> gauges{};   ///< Lane by lane, oldest first.
    std::vector<DrawLabel> labels{};   ///< In the same order as the gauges.
    std::vector<DrawLight> lights{};
    std::optional<DrawCamera> camera{};
    glm::vec3 background{0};
    glm::vec3 ambient{0};  ///< Light from above; half as much comes from below.
    std::optional<DrawRig> rig{};
    std::vector<DrawLine> lines{};
    std::optional<DrawSky> sky{};  ///< Replaces `background` and `ambient`.
    std::optional<DrawFog> fog{};
    float exposure = 1;
    ToneMapping tone_mapping = ToneMapping::none;
    float shadow_distance = 60;  ///< From the eye.
    double seconds = 0;          ///< The world's time in this frame.
    unsigned threads = 1;        ///< How many threads a renderer may use to cull the list.
    std::vector<DrawParticles> particles{};
    std::vector<DrawPanel> panels{};  ///< On screen, later panels cover earlier ones.
    /// The width over the height of the view that the list is for, if that is known.
    std::optional<float> aspect{};
    DrawEffects effects{};
    /// By how many pixels a level of detail may differ from its full mesh.
    float detail_error = 1;
    std::vector<DrawTextureCamera> texture_cameras{};
    std::vector<DrawOutline> outlines{};  ///< One for each colour.
};

}  // namespace troupe
