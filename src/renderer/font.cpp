#include "font.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/fonts.hpp>

#include <glm/common.hpp>

#include <memory>

namespace troupe::renderer {
namespace {

constexpr int edges_per_curve = 8;

/// stb_truetype aborts on a character map of any other format.
bool has_known_map(const stbtt_fontinfo& info) {
    const int format = info.data[info.index_map] << 8 | info.data[info.index_map + 1];
    return format == 0 || format == 4 || format == 6 || format == 12 || format == 13;
}

/// The point at `t` along the line or curve that leads from `from` to the vertex.
glm::vec2 point_on(glm::vec2 from, const stbtt_vertex& vertex, float t) {
    const auto quadratic = [t](glm::vec2 a, glm::vec2 b, glm::vec2 c) {
        return glm::mix(glm::mix(a, b, t), glm::mix(b, c, t), t);
    };
    const glm::vec2 to{vertex.x, vertex.y};
    if (vertex.type == STBTT_vline) {
        return glm::mix(from, to, t);
    }
    const glm::vec2 first{vertex.cx, vertex.cy};
    if (vertex.type == STBTT_vcurve) {
        return quadratic(from, first, to);
    }
    const glm::vec2 second{vertex.cx1, vertex.cy1};
    return glm::mix(quadratic(from, first, second), quadratic(first, second, to), t);
}

}  // namespace

Font::Font(const std::string& path) {
    ext::check_font(path);
    const std::string bytes = ext::read_file(ext::path_of(path));
    bytes_.assign(bytes.begin(), bytes.end());

    int above = 0;
    int below = 0;
    int gap = 0;
    if (!bytes_.empty() &&
        stbtt_InitFont(&info_, bytes_.data(), stbtt_GetFontOffsetForIndex(bytes_.data(), 0)) != 0 &&
        has_known_map(info_)) {
        stbtt_GetFontVMetrics(&info_, &above, &below, &gap);
    }
    const int line = above - below + gap;
    if (line <= 0) {
        throw Error{"the font " + path + " has no Unicode characters, or no line height"};
    }
    lines_per_unit_ = 1 / static_cast<float>(line);
    ascent_ = (static_cast<float>(above) + static_cast<float>(gap) / 2) * lines_per_unit_;
}

int Font::glyph_of(char32_t character) const {
    const int glyph = stbtt_FindGlyphIndex(&info_, static_cast<int>(character));
    return glyph != 0 ? glyph : stbtt_FindGlyphIndex(&info_, 0xFFFD);
}

float Font::advance(int glyph) const {
    int units = 0;
    stbtt_GetGlyphHMetrics(&info_, glyph, &units, nullptr);
    return static_cast<float>(units) * lines_per_unit_;
}

float Font::kerning(int left, int right) const {
    const auto [entry, is_new] = kernings_.try_emplace(static_cast<std::uint32_t>(left) << 16U |
                                                       static_cast<std::uint32_t>(right));
    if (is_new) {
        entry->second =
            static_cast<float>(stbtt_GetGlyphKernAdvance(&info_, left, right)) * lines_per_unit_;
    }
    return entry->second;
}

std::vector<Edge> Font::outline(int glyph) const {
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetGlyphShape(&info_, glyph, &vertices);
    const auto release = [this](stbtt_vertex* shape) { stbtt_FreeShape(&info_, shape); };
    const std::unique_ptr<stbtt_vertex, decltype(release)> owner{vertices, release};

    // Whatever a font claims, a glyph has to fit on a page of the atlas.
    const auto in_texels = [this](glm::vec2 units) {
        return glm::clamp(units * lines_per_unit_, -4.0F, 4.0F) * texels_per_line;
    };
    std::vector<Edge> edges;
    glm::vec2 pen{0};
    for (const stbtt_vertex& vertex : std::span{vertices, static_cast<std::size_t>(count)}) {
        if (vertex.type != STBTT_vmove) {
            const int steps = vertex.type == STBTT_vline ? 1 : edges_per_curve;
            glm::vec2 from = in_texels(pen);
            for (int step = 1; step <= steps; ++step) {
                const float t = static_cast<float>(step) / static_cast<float>(steps);
                edges.push_back({from, in_texels(point_on(pen, vertex, t))});
                from = edges.back().to;
            }
        }
        pen = {vertex.x, vertex.y};
    }
    return edges;
}

}  // namespace troupe::renderer
