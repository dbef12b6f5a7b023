#pragma once

#include "bloom.hpp"
#include "glass.hpp"
#include "lighting.hpp"
#include "line_painter.hpp"
#include "occlusion.hpp"
#include "outliner.hpp"
#include "particle_painter.hpp"
#include "shadows.hpp"
#include "sign_painter.hpp"
#include "sky_painter.hpp"
#include "veil.hpp"

namespace troupe::renderer {

/// What the views of a frame share. Most worlds need few of the painters, and each takes time to
/// compile, so they are made on first use.
struct Painters {
    void begin_frame(const DrawList& list, DrawCost& cost);

    ViewBlock view;
    TextureCache textures;
    /// The picture of each texture camera that has drawn one, by the camera's id.
    std::map<std::uint64_t, ScreenImage> pictures;
    MeshPainter meshes{textures, pictures};
    std::optional<SkyPainter> sky;
    std::optional<LinePainter> lines;
    std::optional<ParticlePainter> particles;
    std::optional<SignPainter> signs;
};

/// Outlines, a veil and the signs on screen are for the user alone, so a texture leaves them out.
enum class Overlays : std::uint8_t { drawn, left_out };

/// Runs the passes of one view, and keeps the shadows and pictures that belong to that view.
class ViewPainter {
public:
    void draw(const DrawList& list, const Eyes& eyes, Overlays overlays, Painters& painters,
              DrawCost& cost);

private:
    [[nodiscard]] PassFeatures prepare_light(const DrawList& list, const Eyes& eyes,
                                             const Sight& sight, Painters& painters,
                                             DrawCost& cost);
    void draw_glass(const DrawList& list, const Eyes& eyes, PassFeatures features,
                    Painters& painters, DrawCost& cost);
    /// Draws the signs in the world, the lines, the blended meshes and the particles.
    void draw_see_through(const DrawList& list, const Eyes& eyes, PassFeatures features,
                          Painters& painters, DrawCost& cost);

    void draw_overlays(const DrawList& list, const Eyes& eyes, const Sight& sight,
                       Painters& painters, DrawCost& cost);

    Lighting lighting_;
    std::optional<Shadows> sun_shadows_;
    std::optional<Shadows> lamp_shadows_;
    std::optional<Occlusion> occlusion_;
    std::optional<Bloom> bloom_;
    std::optional<Glass> glass_;
    std::optional<Outliner> outliner_;
    std::optional<Veil> veil_;
    ScreenImage depths_;
};

}  // namespace troupe::renderer
