#pragma once

#include "cascades.hpp"
#include "clusters.hpp"
#include "lamp_shadow.hpp"
#include "sight.hpp"

namespace troupe::renderer {

/// Whether the view must light the list by itself.
[[nodiscard]] inline bool has_no_light(const DrawList& list) {
    return list.lights.empty() && !list.sky;
}

/// Chooses a view's lights, and passes them to the shaders with the view's fog and exposure.
class Lighting {
public:
    void choose(const DrawList& list, const Eyes& eyes, const Sight& sight);
    /// The chosen directional light that casts shadows, or null.
    [[nodiscard]] const DrawLight* sun() const;
    [[nodiscard]] std::span<const LampShadow> lamp_shadows() const { return lamp_shadows_; }
    [[nodiscard]] bool has_clusters() const { return !clustered_.empty(); }

    /// Returns the bytes uploaded for the clusters.
    std::size_t bind(const DrawList& list, const Eyes& eyes, const Sight& sight,
                     std::span<const Cascade> cascades);

private:
    /// Moves the lamps that cast shadows from `lamps` to the chosen lights.
    void choose_shadowed(const DrawList& list, const Sight& sight, std::vector<DrawLight>& lamps);
    void choose_clustered(const DrawList& list, const Sight& sight, std::vector<DrawLight> lamps);
    std::size_t bind_clusters(const Eyes& eyes);

    /// The lights that every pixel visits, in the order that lighting.glsl gives.
    std::vector<DrawLight> chosen_;
    std::size_t directional_count_ = 0;
    std::vector<LampShadow> lamp_shadows_;
    /// Each has a range.
    std::vector<DrawLight> clustered_;
    gl::Buffer buffer_;
    gl::TextureBuffer lamps_;
    Clusters clusters_;
};

}  // namespace troupe::renderer
