#include "mesh_painter.hpp"

#include "made.hpp"

#include <unordered_map>

namespace troupe::renderer {
namespace {

bool casts_shadow(const GpuBatch& batch) {
    const DrawBatch& source = batch.source();
    return source.state.lit && source.state.shadows && !is_sorted(source) &&
           batch.mesh().mode == GL_TRIANGLES;
}

bool may_be_in(const Frustum& frustum, GpuBatch& batch) {
    return frustum.may_see(visuals::Extent{batch.bounds()}.grown(batch.margin()));
}

bool continues(const DrawBatch& source, const GpuBatch& batch) {
    return batch.revision() == source.revision ||
           (batch.revision() != 0 && batch.revision() == source.previous_revision);
}

void leave_out(GLenum face) {
    (face == GL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(face == GL_NONE ? GL_BACK : face);
}

}  // namespace

void MeshPainter::take(const DrawList& list, DrawCost& cost) {
    models_.forget_unloaded();
    programs_.forget_unloaded();
    match_batches(list);
    slicer_.threads = list.threads;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        entries_[index].batch.update(list.batches[index], models_, gpu_can_cull_, slicer_,
                                     cost.uploaded_bytes);
    }
}

/// When a batch is removed, the later batches move up in the list. This moves their GPU data to
/// match.
void MeshPainter::match_batches(const DrawList& list) {
    entries_.resize(std::max(entries_.size(), list.batches.size()));
    std::unordered_map<std::uint64_t, std::size_t> places;
    for (std::size_t index = 0; index < list.batches.size(); ++index) {
        const DrawBatch& source = list.batches[index];
        if (source.revision == 0 || continues(source, entries_[index].batch)) {
            continue;
        }
        for (std::size_t other = places.empty() ? index : entries_.size(); other < entries_.size();
             ++other) {
            places[entries_[other].batch.revision()] = other;
        }
        for (const std::uint64_t revision : {source.revision, source.previous_revision}) {
            const auto found = places.find(revision);
            if (revision != 0 && found != places.end() && found->second > index) {
                const std::size_t other = found->second;
                std::swap(entries_[index], entries_[other]);
                places[entries_[other].batch.revision()] = other;
                break;
            }
        }
    }
    entries_.resize(list.batches.size());
}

bool MeshPainter::has_lit() const {
    return std::ranges::any_of(entries_,
                               [](const Entry& each) { return each.batch.source().state.lit; });
}

visuals::Bounds MeshPainter::lit_bounds() {
    visuals::Bounds bounds;
    for (Entry& entry : entries_) {
        if (const DrawBatch& source = entry.batch.source(); source.state.lit) {
            const float reach = source.material ? source.material->vertex_reach.value_or(0) : 0;
            bounds.add(visuals::Extent{entry.batch.bounds()}.grown(reach));
        }
    }
    return bounds;
}

bool MeshPainter::shows_camera(std::uint64_t id, const Frustum& frustum) {
    return std::ranges::any_of(entries_, [&](Entry& each) {
        const DrawMaterial* material = each.batch.source().material.get();
        return material != nullptr && material->camera == id && may_be_in(frustum, each.batch);
    });
}

std::vector<MeshPainter::Entry*> MeshPainter::casters_in(const Frustum& frustum) {
    std::vector<Entry*> casters;
    for (Entry& entry : entries_) {
        if (casts_shadow(entry.batch) && may_be_in(frustum, entry.batch)) {
            casters.push_back(&entry);
        }
    }
    return casters;
}

std::vector<std::uint64_t> MeshPainter::caster_revisions(const Frustum& frustum) {
    std::vector<std::uint64_t> revisions;
    for (const Entry* entry : casters_in(frustum)) {
        // A user's shaders may cut other holes, or move the vertices, in every frame.
        const DrawMaterial* material = entry->batch.source().material.get();
        const bool is_steady =
            material == nullptr || (!material->shader && !material->vertex_shader);
        revisions.push_back(is_steady ? entry->batch.revision() : 0);
    }
    return revisions;
}

void MeshPainter::cull(std::span<Entry* const> entries, Selection Entry::* selection,
                       const Sight& sight, DrawCost& cost) {
    std::vector<GpuCuller::Job> jobs;
    for (Entry* entry : entries) {
        if (!(entry->*selection).renew(entry->batch, sight)) {
            continue;
        }
        if (entry->batch.is_culled_on_gpu()) {
            jobs.push_back({&entry->batch, &(entry->*selection)});
        } else {
            cost.uploaded_bytes += (entry->*selection).cull(entry->batch, sight, slicer_);
        }
    }
    if (!jobs.empty()) {
        made(gpu_culler_).cull(jobs, sight);
    }
}

void MeshPainter::draw_casters(const Sight& sight, bool for_lamp, DrawCost& cost) {
    const std::vector<Entry*> casters = casters_in(sight.frustum);
    cull(casters, &Entry::casting, sight, cost);
    for (const Entry* entry : casters) {
        if (entry->casting.size() > 0) {
            use(entry->batch, {.depth_only = true}, cost);
            leave_out(for_lamp && !entry->batch.source().material_data().double_sided ? GL_BACK
                                                                                      : GL_NONE);
            cost.draw_calls += entry->casting.draw(entry->batch, 0, entry->casting.size());
        }
    }
}

void MeshPainter::select(const Sight& sight, DrawCost& cost) {
    std::vector<Entry*> all;
    std::ranges::transform(entries_, std::back_inserter(all), [](Entry& each) { return &each; });
    cull(all, &Entry::seen, sight, cost);
    opaque_.clear();
    solid_glass_.clear();
    blended_.clear();
    has_glass_ = false;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const DrawBatch& source = entries_[index].batch.source();
        if (const std::size_t count = entries_[index].seen.size(); count > 0) {
            std::vector<Run>& runs = source.state.blended ? blended_
                                     : is_glass(source)   ? solid_glass_
                                                          : opaque_;
            runs.push_back({.batch = index, .count = count});
            has_glass_ = has_glass_ || is_glass(source);
            cost.instances += count;
        }
    }
}

void MeshPainter::draw_opaque(PassFeatures features, DrawCost& cost) {
    for (const Run& run : opaque_) {
        draw(run, features, cost);
    }
}

void MeshPainter::draw_solid_glass(PassFeatures features, DrawCost& cost) {
    draw_sorted(solid_glass_, features, cost);
}

void MeshPainter::draw_blended(PassFeatures features, DrawCost& cost) {
    draw_sorted(blended_, features, cost);
}

bool MeshPainter::draw_depths(std::span<const DrawIndex> instances, const Sight& sight,
                              DrawCost& cost) {
    std::map<std::uint32_t, std::vector<std::int32_t>> by_batch;
    for (const auto [batch, instance] : instances) {
        if (batch < entries_.size() && instance < entries_[batch].batch.source().instances.size()) {
            by_batch[batch].push_back(static_cast<std::int32_t>(instance));
        }
    }
    bool is_seen = false;
    for (const auto& [index, some] : by_batch) {
        GpuBatch& batch = entries_[index].batch;
        cost.uploaded_bytes += chosen_.choose(batch, sight, some);
        if (chosen_.size() > 0) {
            is_seen = true;
            use(batch, {.depth_only = true}, cost);
            leave_out(GL_NONE);
            cost.draw_calls += chosen_.draw(batch, 0, chosen_.size());
        }
    }
    return is_seen;
}

void MeshPainter::draw_sorted(std::span<const Run> whole, PassFeatures features, DrawCost& cost) {
    const auto distance_to = [this](const Run& run) {
        return entries_[run.batch].seen.squared_distance(run.first);
    };
    for (const Run& run : blend_order_.arrange(whole, distance_to)) {
        draw(run, features, cost);
    }
}

void MeshPainter::draw(const Run& run, PassFeatures features, DrawCost& cost) {
    const Entry& entry = entries_[run.batch];
    const DrawBatch& source = entry.batch.source();
    const auto draw_without = [&](GLenum face) {
        leave_out(face);
        cost.draw_calls += entry.seen.draw(entry.batch, run.first, run.count);
    };
    use(entry.batch, features, cost);
    const bool both_sides = source.material_data().double_sided;
    if (both_sides && source.state.blended && run.count == 1 &&
        entry.batch.mesh().mode == GL_TRIANGLES) {
        // Draw back faces first, since they lie behind the front faces. A run of several
        // instances keeps its own order instead.
        draw_without(GL_FRONT);
        draw_without(GL_BACK);
    } else {
        draw_without(both_sides ? GL_NONE : GL_BACK);
    }
}

void MeshPainter::use(const GpuBatch& gpu_batch, PassFeatures features, DrawCost& cost) {
    const DrawBatch& batch = gpu_batch.source();
    const SurfaceProgram& program = programs_.program_for(gpu_batch, features);
    program.use(gpu_batch);
    glFrontFace(batch.state.mirrored ? GL_CW : GL_CCW);
    const auto picture = batch.material ? pictures_.find(batch.material->camera) : pictures_.end();
    GLint unit = maps_unit;
    for (const MaterialMap map : program.maps()) {
        const TextureUse use = (batch.material_data().*map).value_or(TextureUse{});
        if (picture != pictures_.end() && use.texture + 1 == batch.material->textures.size()) {
            textures_.bind(unit++, picture->second.texture(), use);
            continue;
        }
        const auto data = batch.material ? batch.material->textures.at(use.texture)
                                         : std::shared_ptr<const TextureData>{
                                               batch.model, &batch.model->textures[use.texture]};
        cost.uploaded_bytes += textures_.bind(unit++, data, use, is_color(map));
    }
}

}  // namespace troupe::renderer
