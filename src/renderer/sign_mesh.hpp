#pragma once

#include "eyes.hpp"
#include "glyph_atlas.hpp"

#include <troupe/visuals/draw_list.hpp>

namespace troupe::renderer {

enum class SignLayer : std::uint8_t {
    solid,    ///< Opaque gauges in the world.
    blended,  ///< The world's other signs, farthest first.
    screen,   ///< Gauges, then labels.
};

struct SignVertex {
    std::array<glm::vec4, 2> clip_positions{};  ///< For each eye.
    glm::vec4 color{0};
    glm::vec2 uv{0};
};

/// Vertices for one draw call.
struct SignRun {
    SignLayer layer = SignLayer::solid;
    GLuint page = 0;  ///< 0 if it has no glyphs.
    GLint first = 0;
    GLsizei count = 0;
};

/// One view's labels and gauges as triangles. Signs outside the view are culled.
class SignMesh {
public:
    /// Returns the bytes uploaded for new glyphs.
    std::size_t build(const DrawList& list, const Eyes& eyes);

    [[nodiscard]] const std::vector<SignVertex>& vertices() const { return vertices_; }
    [[nodiscard]] const std::vector<SignRun>& runs() const { return runs_; }

private:
    /// From a sign's X, Y and 1 to clip space.
    using Plane = glm::mat3x4;

    /// A sign in the draw queue. Gauges are numbered first, and labels after them.
    struct QueuedSign {
        SignLayer layer = SignLayer::solid;
        float nearness = 0;
        std::size_t number = 0;
        std::array<Plane, 2> planes{};
    };

    void queue(const DrawList& list, const Eyes& eyes);
    void add_gauge(const QueuedSign& queued, const DrawGauge& gauge);
    void add_label(const QueuedSign& queued, const DrawLabel& label, std::size_t& uploaded_bytes);
    void add_quad(const QueuedSign& queued, const GlyphImage& quad, glm::vec4 color);

    GlyphAtlas atlas_;
    std::vector<QueuedSign> queue_;
    std::vector<SignVertex> vertices_;
    std::vector<SignRun> runs_;
};

}  // namespace troupe::renderer
