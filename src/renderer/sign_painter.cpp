#include "sign_painter.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::renderer {
namespace {

constexpr DrawRect unclipped{glm::vec2{-1e30F}, glm::vec2{2e30F}};
constexpr int vertices_per_quad = 6;

}  // namespace

SignPainter::SignPainter(TextureCache& textures)
    : textures_{textures},
      program_{link_program({shaders::sign_vert, std::string{shaders::peel} + shaders::sign_frag,
                             fmt::format("#define SPREAD {}.0\n#define PAGE_SIZE {}.0\n",
                                         text::GlyphImage::spread, GlyphAtlas::page_size)})},
      least_alpha_{locate(program_, "least_alpha")},
      first_sign_{locate(program_, "first_sign")} {
    for (const auto& [name, unit] :
         {std::pair{"picture", maps_unit}, {"quads", instances_unit}, {"planes", joints_unit}}) {
        glProgramUniform1i(program_.id(), locate(program_, name), unit);
    }
}

void SignPainter::prepare(const DrawList& list, const Eyes& eyes, DrawCost& cost) {
    eye_count_ = eyes.count();
    calls_.clear();
    std::erase_if(panels_, [](const auto& entry) { return entry.first.use_count() == 1; });
    const auto planes_before = std::exchange(planes_, {});
    SignLayer layer = SignLayer::solid;
    for (const PlacedSign& placed : place_signs(list, eyes)) {
        if (placed.layer != layer) {
            end_loose_calls(std::exchange(layer, placed.layer));
        }
        std::visit([&](const auto* source) { add(placed, *source, cost); }, placed.source);
    }
    end_loose_calls(layer);
    typesetter_.forget_unused();
    loose_.upload(cost);
    if (planes_ != planes_before) {
        cost.uploaded_bytes += planes_buffer_.fill(planes_, GL_RGBA32F);
    }
}

int SignPainter::number(const PlacedSign& placed) {
    planes_.push_back(placed.planes);
    return static_cast<int>(planes_.size()) - 1;
}

void SignPainter::add(const PlacedSign& placed, const DrawGauge& gauge, DrawCost& cost) {
    const DrawRect whole{gauge.size / -2.0F, gauge.size};
    if (!placed.may_be_seen(whole)) {
        return;
    }
    const int sign = number(placed);
    const DrawRect filled{whole.corner, whole.size * glm::vec2{gauge.fill, 1}};
    const DrawRect rest{{filled.end().x, whole.corner.y},
                        {whole.size.x - filled.size.x, whole.size.y}};
    loose_.add({filled, unclipped, gauge.sign.color}, sign, atlas_, cost);
    loose_.add({rest, unclipped, {gauge.background, gauge.sign.color.a}}, sign, atlas_, cost);
}

void SignPainter::add(const PlacedSign& placed, const DrawLabel& label, DrawCost& cost) {
    if (label.text.empty() || !(label.size > 0)) {
        return;
    }
    const auto& block = typesetter_.set(label.text, {.fonts = label.fonts,
                                                     .width = label.width / label.size,
                                                     .align = label.align,
                                                     .markup = label.markup});
    const glm::vec2 size = block->size * label.size;
    const DrawRect box{size * glm::vec2{-share_before(label.align), -0.5F}, size};
    // Marks and flourishes may reach past the line.
    if (placed.may_be_seen(box.inset(glm::vec2{-label.size}))) {
        loose_.add({.box = box, .clip = unclipped, .color = label.sign.color, .text = block},
                   number(placed), atlas_, cost);
    }
}

void SignPainter::add(const PlacedSign& placed, const DrawPanel& panel, DrawCost& cost) {
    if (!panel.marks || !placed.may_be_seen(panel.bounds)) {
        return;
    }
    end_loose_calls(placed.layer);
    const auto [entry, is_new] = panels_.try_emplace(panel.marks);
    UploadedPanel& uploaded = entry->second;
    if (is_new) {
        for (const PanelMark& mark : *panel.marks) {
            uploaded.quads.add(mark, 0, atlas_, cost);
        }
        uploaded.runs = uploaded.quads.take_runs();
        uploaded.quads.upload(cost);
    }
    const int sign = number(placed);
    for (const SignQuads::Run& run : uploaded.runs) {
        calls_.push_back({placed.layer, &uploaded.quads, run, sign});
    }
}

void SignPainter::end_loose_calls(SignLayer layer) {
    for (const SignQuads::Run& run : loose_.take_runs()) {
        calls_.push_back({layer, &loose_, run, 0});
    }
}

void SignPainter::draw_in_world(DrawCost& cost) const {
    // When they are coplanar, a gauge is drawn over a wall, and a label over both.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glDepthMask(GL_TRUE);
    draw(SignLayer::solid, 0, cost);
    glDepthMask(GL_FALSE);
    glPolygonOffset(-2, -8);
    draw(SignLayer::blended, 0, cost);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void SignPainter::write_depth(DrawCost& cost) const {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    draw(SignLayer::blended, 0.9F, cost);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void SignPainter::draw_on_screen(DrawCost& cost) const {
    glDisable(GL_DEPTH_TEST);
    draw(SignLayer::screen, 0, cost);
}

void SignPainter::draw(SignLayer layer, float least_alpha, DrawCost& cost) const {
    glUseProgram(program_.id());
    glUniform1f(least_alpha_, least_alpha);
    glBindVertexArray(no_attributes_.id());
    glDisable(GL_CULL_FACE);
    bind_texture(0, GL_TEXTURE_2D_ARRAY, atlas_.pages());
    bind_texture(joints_unit, GL_TEXTURE_BUFFER, planes_buffer_.texture());
    for (const Call& call : calls_) {
        if (call.layer != layer) {
            continue;
        }
        if (call.run.picture) {
            const TextureUse clamped{.wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp};
            cost.uploaded_bytes += textures_.bind(maps_unit, call.run.picture, clamped, true);
        }
        bind_texture(instances_unit, GL_TEXTURE_BUFFER, call.quads->texture());
        glUniform1i(first_sign_, call.first_sign);
        glDrawArraysInstanced(GL_TRIANGLES, call.run.first * vertices_per_quad,
                              call.run.count * vertices_per_quad, eye_count_);
        cost.draw_calls += 1;
    }
}

}  // namespace troupe::renderer
