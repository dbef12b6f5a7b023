#pragma once

#include "mesh_painter.hpp"
#include "view_block.hpp"

namespace troupe::renderer {

/// What one layer of a shadow map shows.
struct ShadowView {
    Eye eye;
    /// Casters are culled with this projection, which may reach farther towards the light.
    glm::mat4 culling{1};

    bool operator==(const ShadowView& other) const {
        return eye.pose == other.eye.pose && eye.projection == other.eye.projection;
    }
};

/// The shadow map of the sun or of the lamps. A layer is redrawn only when its view, or a caster
/// that may be in that view, has changed.
class Shadows {
public:
    enum class Of : std::uint8_t { sun, lamps };

    explicit Shadows(Of lights);

    /// Leaves the map bound to its unit. The caller must bind the view and its framebuffer again.
    void draw(std::span<const ShadowView> views, float detail_error, MeshPainter& meshes,
              const ViewBlock& view, DrawCost& cost);

private:
    /// What a layer was drawn with.
    struct Layer {
        std::optional<ShadowView> view;
        std::vector<std::uint64_t> casters;
        float detail_error = 0;

        bool operator==(const Layer&) const = default;
    };

    void allocate(std::size_t count);

    bool for_lamps_;
    GLsizei size_ = for_lamps_ ? lamp_shadow_size : shadow_size;
    gl::Texture map_;
    gl::Framebuffer framebuffer_;
    std::vector<Layer> layers_;
};

}  // namespace troupe::renderer
