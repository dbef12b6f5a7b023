#include "mesh_painter.hpp"

#include <unordered_map>

namespace troupe::renderer {
namespace {

bool casts_shadow(const DrawBatch& batch) {
    return batch.state.lit && !batch.state.blended;
}

bool continues(const DrawBatch& source, const GpuBatch& batch) {
    return batch.revision() == source.revision ||
           (batch.revision() != 0 && batch.revision() == source.previous_revision);
}

}  // namespace

void MeshPainter::take(const DrawList& list, DrawCost& cost) {
    models_.forget_unloaded();
    programs_.forget_unloaded();
    match_batches(list);
    sources_ = list.batches;
    slicer_.threads = list.threads;
    casters_.clear();
    lit_bounds_ = {};
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const DrawBatch& source = sources_[index];
        const GpuMesh& mesh = models_.mesh(source, cost.uploaded_bytes);
        cost.uploaded_bytes += batches_[index].update(source, mesh, slicer_);
        if (source.state.lit) {
            lit_bounds_.add(visuals::Extent{batches_[index].bounds()});
        }
        if (casts_shadow(source)) {
            // A user's shader may cut different holes in every frame.
            const bool is_steady = !source.material || !source.material->shader;
            casters_.push_back(is_steady ? source.revision : 0);
        }
    }
}

/// When a batch is removed, the later batches move up in the list. This moves their GPU data to
/// match.
void MeshPainter::match_batches(const DrawList& list) {
    batches_.resize(std::max(batches_.size(), list.batches.size()));
    std::unordered_map<std::uint64_t, std::size_t> places;
    for (std::size_t index = 0; index < list.batches.size(); ++index) {
        const DrawBatch& source = list.batches[index];
        if (source.revision == 0 || continues(source, batches_[index])) {
            continue;
        }
        for (std::size_t other = places.empty() ? index : batches_.size(); other < batches_.size();
             ++other) {
            places[batches_[other].revision()] = other;
        }
        for (const std::uint64_t revision : {source.revision, source.previous_revision}) {
            const auto found = places.find(revision);
            if (revision != 0 && found != places.end() && found->second > index) {
                const std::size_t other = found->second;
                std::swap(batches_[index], batches_[other]);
                places[batches_[other].revision()] = other;
                break;
            }
        }
    }
    batches_.resize(list.batches.size());
}

void MeshPainter::draw_casters(std::size_t cascade, const Frustum& frustum, DrawCost& cost) {
    const std::size_t pass = GpuBatch::main_pass + 1 + cascade;
    glDisable(GL_CULL_FACE);
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        GpuBatch& batch = batches_[index];
        if (!casts_shadow(sources_[index])) {
            continue;
        }
        batch.cull(pass, frustum, slicer_);
        cost.uploaded_bytes += batch.commit(pass);
        if (batch.chosen(pass) > 0) {
            use(sources_[index], {.depth_only = true}, cost);
            batch.draw(pass, 0, batch.chosen(pass), 1);
            cost.draw_calls += 1;
        }
    }
}

void MeshPainter::draw_opaque(const Eyes& eyes, PassFeatures features, DrawCost& cost) {
    const Frustum frustum{eyes};
    opaque_.clear();
    blended_.clear();
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        GpuBatch& batch = batches_[index];
        const bool blends = sources_[index].state.blended;
        batch.cull(GpuBatch::main_pass, frustum, slicer_);
        if (blends) {
            batch.sort(eyes.centre());
        }
        cost.uploaded_bytes += batch.commit(GpuBatch::main_pass);
        if (const std::size_t count = batch.chosen(GpuBatch::main_pass); count > 0) {
            (blends ? blended_ : opaque_).push_back({.batch = index, .count = count});
        }
    }
    submit(opaque_, eyes, features, cost);
}

void MeshPainter::draw_blended(const Eyes& eyes, PassFeatures features, DrawCost& cost) {
    submit(blend_order_.arrange(blended_, batches_, eyes.centre()), eyes, features, cost);
}

void MeshPainter::use(const DrawBatch& batch, PassFeatures features, DrawCost& cost) {
    programs_.program_for(batch, features).use(batch);
    GLint unit = maps_unit;
    for (const auto map : assets::material_maps) {
        if (const std::optional<TextureUse>& use = batch.material_data().*map) {
            const auto data = batch.material
                                  ? batch.material->textures.at(use->texture)
                                  : std::shared_ptr<const TextureData>{
                                        batch.model, &batch.model->textures[use->texture]};
            const bool is_color =
                map == &MaterialData::base_color_texture || map == &MaterialData::emissive_texture;
            cost.uploaded_bytes += textures_.bind(unit, data, *use, is_color);
        }
        ++unit;
    }
}

void MeshPainter::submit(std::span<const Run> runs, const Eyes& eyes, PassFeatures features,
                         DrawCost& cost) {
    for (const Run& run : runs) {
        const DrawBatch& source = sources_[run.batch];
        const auto draw_without = [&](GLenum face) {
            (face == GL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
            glCullFace(face == GL_NONE ? GL_BACK : face);
            batches_[run.batch].draw(GpuBatch::main_pass, run.first, run.count, eyes.count());
            cost.draw_calls += 1;
        };
        use(source, features, cost);
        glFrontFace(source.state.mirrored ? GL_CW : GL_CCW);
        const bool both_sides = source.material_data().double_sided;
        if (both_sides && source.state.blended && run.count == 1) {
            // Draw back faces first: the inside of a glass lies behind its outside. A run of
            // several instances keeps its own order instead.
            draw_without(GL_FRONT);
            draw_without(GL_BACK);
        } else {
            draw_without(both_sides ? GL_NONE : GL_BACK);
        }
        cost.instances += run.count;
    }
}

}  // namespace troupe::renderer
