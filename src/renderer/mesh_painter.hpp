#pragma once

#include "blend_order.hpp"
#include "gpu_culler.hpp"
#include "screen_image.hpp"
#include "surface_programs.hpp"
#include "texture.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Keeps a list's batches on the GPU, and draws them in each pass. Each call adds to `cost`.
class MeshPainter {
public:
    /// `pictures` has each texture camera's picture, by the camera's id.
    MeshPainter(TextureCache& textures, const std::map<std::uint64_t, ScreenImage>& pictures)
        : textures_{textures}, pictures_{pictures} {}

    /// Begins a frame. The list must stay alive until the frame ends.
    void take(const DrawList& list, DrawCost& cost);

    [[nodiscard]] bool has_lit() const;
    [[nodiscard]] visuals::Bounds lit_bounds();
    /// Whether a mesh that may be in view shows that camera's picture.
    [[nodiscard]] bool shows_camera(std::uint64_t id, const Frustum& frustum);

    /// The revisions of the batches that may cast shadows into the frustum. A revision is 0 if the
    /// batch may look different in every frame.
    [[nodiscard]] std::vector<std::uint64_t> caster_revisions(const Frustum& frustum);
    /// A lamp inside a closed mesh shines out of it, so for a lamp back faces cast no shadows.
    void draw_casters(const Sight& sight, bool for_lamp, DrawCost& cost);

    /// Chooses what the calls below draw.
    void select(const Sight& sight, DrawCost& cost);
    void draw_opaque(PassFeatures features, DrawCost& cost);
    /// Glass is solid unless it is blended too. Both calls draw farthest first.
    void draw_solid_glass(PassFeatures features, DrawCost& cost);
    void draw_blended(PassFeatures features, DrawCost& cost);
    /// Draws only these instances. Returns whether any of them may be seen.
    bool draw_depths(std::span<const DrawIndex> instances, const Sight& sight, DrawCost& cost);
    [[nodiscard]] bool has_glass() const { return has_glass_; }
    [[nodiscard]] bool has_blended() const { return !blended_.empty(); }

    [[nodiscard]] std::vector<std::string> take_faults() { return programs_.take_faults(); }

private:
    struct Entry {
        GpuBatch batch;
        Selection seen;
        /// Shadow maps are kept from frame to frame, so all their passes can share one selection.
        Selection casting;
    };

    void match_batches(const DrawList& list);
    [[nodiscard]] std::vector<Entry*> casters_in(const Frustum& frustum);
    void cull(std::span<Entry* const> entries, Selection Entry::* selection, const Sight& sight,
              DrawCost& cost);
    void draw_sorted(std::span<const Run> whole, PassFeatures features, DrawCost& cost);
    void draw(const Run& run, PassFeatures features, DrawCost& cost);
    void use(const GpuBatch& batch, PassFeatures features, DrawCost& cost);

    TextureCache& textures_;
    const std::map<std::uint64_t, ScreenImage>& pictures_;
    SurfacePrograms programs_;
    ModelCache models_;
    /// One for each of the list's batches.
    std::vector<Entry> entries_;
    std::vector<Run> opaque_;
    std::vector<Run> solid_glass_;
    std::vector<Run> blended_;
    bool has_glass_ = false;
    Selection chosen_;
    BlendOrder blend_order_;
    Slicer slicer_;
    bool gpu_can_cull_ = GpuCuller::is_available();
    std::optional<GpuCuller> gpu_culler_;
};

}  // namespace troupe::renderer
