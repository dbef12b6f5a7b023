#pragma once

#include "blend_order.hpp"
#include "surface_program.hpp"
#include "texture.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Keeps a list's batches on the GPU, and draws them in each pass. Each call adds to `cost`.
class MeshPainter {
public:
    explicit MeshPainter(TextureCache& textures) : textures_{textures} {}

    /// Begins a frame. The list must stay alive until the frame ends.
    void take(const DrawList& list, DrawCost& cost);

    /// The revisions of the batches that cast shadows, which are the lit, opaque batches.
    [[nodiscard]] const std::vector<std::uint64_t>& caster_revisions() const { return casters_; }
    [[nodiscard]] const visuals::Bounds& lit_bounds() const { return lit_bounds_; }

    void draw_casters(std::size_t cascade, const Frustum& frustum, DrawCost& cost);
    void draw_opaque(const Eyes& eyes, PassFeatures features, DrawCost& cost);
    /// Call these two after `draw_opaque`, which does the culling.
    [[nodiscard]] bool has_blended() const { return !blended_.empty(); }
    void draw_blended(const Eyes& eyes, PassFeatures features, DrawCost& cost);

    [[nodiscard]] std::vector<std::string> take_faults() { return programs_.take_faults(); }

private:
    void match_batches(const DrawList& list);
    void use(const DrawBatch& batch, PassFeatures features, DrawCost& cost);
    void submit(std::span<const Run> runs, const Eyes& eyes, PassFeatures features, DrawCost& cost);

    TextureCache& textures_;
    SurfacePrograms programs_;
    ModelCache models_;
    std::span<const DrawBatch> sources_;
    /// One for each of `sources_`.
    std::vector<GpuBatch> batches_;
    std::vector<std::uint64_t> casters_;
    visuals::Bounds lit_bounds_;
    std::vector<Run> opaque_;
    std::vector<Run> blended_;
    BlendOrder blend_order_;
    Slicer slicer_;
};

}  // namespace troupe::renderer
