#include <troupe/text/typesetting.hpp>

#include "face.hpp"
#include "paragraph.hpp"

#include <troupe/ext/text.hpp>

#include <algorithm>
#include <utility>

namespace troupe::text {

Block typeset(std::string_view text, const Style& style) {
    const Fonts none;
    const Fonts& fonts = style.fonts ? *style.fonts : none;
    const Font::Face& metrics = (fonts.main ? *fonts.main : Font::standard()).face();
    const std::string valid = ext::valid_utf8(text);
    const StyledText styled = style.markup ? read_markup(valid) : StyledText{.text = valid};

    Block block{.em = 1 / metrics.line, .fonts = style.fonts};
    std::vector<Paragraph::Line> lines;
    for (std::size_t begin = 0, end = 0; begin <= styled.text.size(); begin = end + 1) {
        end = std::min(styled.text.find('\n', begin), styled.text.size());
        Paragraph{styled,
                  static_cast<std::uint32_t>(begin),
                  static_cast<std::uint32_t>(end),
                  style,
                  fonts,
                  block.em}
            .set(block, lines);
    }
    block.size = {std::ranges::max(lines, {}, &Paragraph::Line::width).width,
                  1 + (static_cast<float>(lines.size() - 1) * style.spacing)};

    const auto indent = [&](std::size_t line) {
        return (block.size.x - lines[line].width) * share_before(style.align);
    };
    for (std::size_t line = 0, glyph = 0; line < lines.size(); ++line) {
        const float baseline =
            (static_cast<float>(line) * style.spacing) + (metrics.ascent * block.em);
        for (; glyph < lines[line].glyphs_end; ++glyph) {
            block.glyphs[glyph].pen += glm::vec2{indent(line), baseline};
        }
    }
    for (Cluster& cluster : block.clusters) {
        cluster.left += indent(cluster.line);
        cluster.right += indent(cluster.line);
    }
    return block;
}

const std::shared_ptr<const Block>& Typesetter::set(std::string_view text, const Style& style) {
    const std::size_t hash = std::hash<std::string_view>{}(text) ^ std::hash<float>{}(style.width);
    auto [found, end] = entries_.equal_range(hash);
    found = std::find_if(found, end, [&](const auto& each) {
        return each.second.text == text && each.second.style == style;
    });
    if (found == end) {
        found = entries_.emplace(
            hash, Entry{std::string{text}, style, std::make_shared<Block>(typeset(text, style))});
    }
    found->second.used = true;
    return found->second.block;
}

void Typesetter::forget_unused() {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        entry = std::exchange(entry->second.used, false) ? std::next(entry) : entries_.erase(entry);
    }
}

}  // namespace troupe::text
