#include "sign_quads.hpp"

#include <troupe/ext/drawable.hpp>
#include <troupe/text/typesetting.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::renderer {
namespace {

/// For a font with no bold or no italic face: in texels of its distance field, and as a slope.
constexpr float thickening = 1.4F;
constexpr float slope = 0.2F;

}  // namespace

/// A mark joins the first run that can take its picture, unless a later run has a mark under it.
SignQuads::OpenRun& SignQuads::run_for(const std::shared_ptr<const TextureData>& picture,
                                       const DrawRect& covers, int sign) {
    const auto is_under = [&](const std::pair<DrawRect, int>& other) {
        return other.second != sign || !other.first.within(covers).empty();
    };
    auto run = open_.empty() ? open_.end() : open_.end() - 1;
    while (run != open_.begin() && std::ranges::none_of(run->covered, is_under)) {
        --run;
    }
    run = std::find_if(run, open_.end(), [&picture](const OpenRun& each) {
        return !picture || !each.picture || each.picture == picture;
    });
    OpenRun& chosen = run == open_.end() ? open_.emplace_back() : *run;
    chosen.picture = picture ? picture : chosen.picture;
    chosen.covered.emplace_back(covers, sign);
    return chosen;
}

void SignQuads::add(const PanelMark& mark, int sign, GlyphAtlas& atlas, DrawCost& cost) {
    if (mark.text) {
        add_text(mark, sign, atlas, cost);
        return;
    }
    run_for(mark.picture, mark.box.within(mark.clip), sign)
        .quads.push_back({.box = mark.box,
                          .clip = mark.clip,
                          .color = mark.color,
                          .source = mark.picture ? from_picture : plain,
                          .shape = {mark.radius, mark.border},
                          .sign = static_cast<float>(sign)});
}

void SignQuads::add_text(const PanelMark& mark, int sign, GlyphAtlas& atlas, DrawCost& cost) {
    const float line = mark.box.size.y / mark.text->size.y;
    const float em = line * mark.text->em;
    const DrawRect covers = mark.box.within(mark.clip);
    OpenRun* letters = nullptr;
    for (const text::Glyph& glyph : mark.text->glyphs) {
        const StoredGlyph& stored = atlas.glyph(*glyph.font, glyph.id, cost.uploaded_bytes);
        Quad quad{.box = {mark.box.corner + glyph.pen * line + stored.box.corner * em,
                          stored.box.size * em},
                  .uv = stored.uv,
                  .clip = mark.clip,
                  .color = {1, 1, 1, mark.color.a},
                  .source = from_picture,
                  .sign = static_cast<float>(sign)};
        if (quad.box.within(mark.clip).empty()) {
            continue;
        }
        if (stored.picture) {
            run_for(stored.picture, quad.box, sign).quads.push_back(quad);
            letters = nullptr;
            continue;
        }
        quad.color = glyph.color ? glm::vec4{ext::linear(*glyph.color), mark.color.a} : mark.color;
        quad.source = static_cast<float>(stored.page);
        quad.shape = {glyph.thicken ? thickening : 0, glyph.slant ? slope : 0};
        quad.box.corner.x -= quad.shape.y * stored.box.corner.y * em;
        letters = letters != nullptr ? letters : &run_for(nullptr, covers, sign);
        letters->quads.push_back(quad);
    }
}

std::vector<SignQuads::Run> SignQuads::take_runs() {
    std::vector<Run> runs;
    for (const OpenRun& run : std::exchange(open_, {})) {
        runs.push_back({run.picture, static_cast<GLint>(taken_.size()),
                        static_cast<GLsizei>(run.quads.size())});
        taken_.insert(taken_.end(), run.quads.begin(), run.quads.end());
    }
    return runs;
}

void SignQuads::upload(DrawCost& cost) {
    if (taken_ != uploaded_) {
        cost.uploaded_bytes += buffer_.fill(taken_, GL_RGBA32F);
        uploaded_.swap(taken_);
    }
    taken_.clear();
}

}  // namespace troupe::renderer
