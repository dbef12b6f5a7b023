#pragma once

#include "sign_order.hpp"
#include "sign_quads.hpp"
#include "texture.hpp"

#include <troupe/text/typesetting.hpp>

namespace troupe::renderer {

/// Draws labels, gauges and panels. Each call adds to `cost`.
class SignPainter {
public:
    explicit SignPainter(TextureCache& textures);

    void prepare(const DrawList& list, const Eyes& eyes, DrawCost& cost);

    /// These need blending on and depth writes off, and leave that state unchanged.
    void draw_in_world(DrawCost& cost) const;
    /// Makes the world's signs hide the see-through meshes behind them, which are drawn later.
    void write_depth(DrawCost& cost) const;
    void draw_on_screen(DrawCost& cost) const;

private:
    using Marks = std::shared_ptr<const std::vector<PanelMark>>;

    struct UploadedPanel {
        SignQuads quads;
        std::vector<SignQuads::Run> runs;
    };

    struct Call {
        SignLayer layer;
        const SignQuads* quads;
        SignQuads::Run run;
        /// Is added to the number of each quad's sign.
        int first_sign;
    };

    [[nodiscard]] int number(const PlacedSign& placed);
    void add(const PlacedSign& placed, const DrawGauge& gauge, DrawCost& cost);
    void add(const PlacedSign& placed, const DrawLabel& label, DrawCost& cost);
    void add(const PlacedSign& placed, const DrawPanel& panel, DrawCost& cost);
    void end_loose_calls(SignLayer layer);
    void draw(SignLayer layer, float least_alpha, DrawCost& cost) const;

    TextureCache& textures_;
    gl::Program program_;
    GLint least_alpha_;
    GLint first_sign_;
    gl::VertexArray no_attributes_;
    int eye_count_ = 1;

    GlyphAtlas atlas_;
    text::Typesetter typesetter_;
    /// All the labels and gauges share these quads, and each panel has its own.
    SignQuads loose_;
    std::map<Marks, UploadedPanel> panels_;
    std::vector<std::array<PlacedSign::Plane, 2>> planes_;
    gl::TextureBuffer planes_buffer_;
    std::vector<Call> calls_;
};

}  // namespace troupe::renderer
