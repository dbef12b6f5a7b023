#pragma once

#include "buffer.hpp"
#include "glyph_atlas.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// The marks of one or more signs as quads on the GPU, in as few draw calls as their pictures
/// allow.
class SignQuads {
public:
    /// The quads of one draw call.
    struct Run {
        /// Null if no quad has a picture.
        std::shared_ptr<const TextureData> picture{};
        GLint first = 0;
        GLsizei count = 0;
    };

    /// Adds a mark of the sign with that number.
    void add(const PanelMark& mark, int sign, GlyphAtlas& atlas, DrawCost& cost);
    /// Returns the runs that draw the marks that have been added since the last call.
    [[nodiscard]] std::vector<Run> take_runs();
    /// Uploads the quads of every run that has been taken, unless they are those of the last
    /// upload.
    void upload(DrawCost& cost);

    [[nodiscard]] GLuint texture() const { return buffer_.texture(); }

private:
    /// Mirrors the texels that sign.vert.glsl reads.
    struct Quad {
        DrawRect box{};
        DrawRect uv{{0, 0}, {1, 1}};
        DrawRect clip{};
        glm::vec4 color{1};
        /// A glyph's page, or one of the two values below.
        float source = 0;
        /// A box's radius and border, or how far a glyph is thickened and slanted.
        glm::vec2 shape{0};
        float sign = 0;

        bool operator==(const Quad&) const = default;
    };
    static constexpr float plain = -1;
    static constexpr float from_picture = -2;

    struct OpenRun {
        std::shared_ptr<const TextureData> picture{};
        std::vector<Quad> quads{};
        /// What each of its marks covers, and on which sign.
        std::vector<std::pair<DrawRect, int>> covered{};
    };

    [[nodiscard]] OpenRun& run_for(const std::shared_ptr<const TextureData>& picture,
                                   const DrawRect& covers, int sign);
    void add_text(const PanelMark& mark, int sign, GlyphAtlas& atlas, DrawCost& cost);

    std::vector<OpenRun> open_;
    std::vector<Quad> taken_;
    std::vector<Quad> uploaded_;
    gl::TextureBuffer buffer_;
};

}  // namespace troupe::renderer
