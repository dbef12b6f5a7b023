#include "meshes.hpp"

#include <troupe/ext/parallel.hpp>
#include <troupe/ext/scenes.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::navigation {
namespace {

/// A tile's border must not reach past its neighbours.
constexpr float widest_radius_in_cells = cells_per_tile - 4;
/// The sources of this many tiles are in memory at once.
constexpr std::size_t tiles_at_once = 256;

}  // namespace

void Meshes::follow(Sources sources) {
    store_.set_scene(ext::scene_file(world_));
    if (sources.settings != sources_.settings) {
        ground_ = Ground{sources.settings.tile_size()};
        by_radius_.clear();
    }
    if (sources.settings != sources_.settings || sources.layers != sources_.layers ||
        sources.owners_changed) {
        shapes_revision_.reset();
    }
    if (sources.links != sources_.links) {
        for (auto& [radius, entry] : by_radius_) {
            entry.mesh.reset();
        }
    }
    sources_ = std::move(sources);
    if (sources_.shapes != nullptr && shapes_revision_ != sources_.shapes->revision()) {
        follow_shapes();
    }
    report_faults();
}

void Meshes::follow_shapes() {
    shapes_revision_ = sources_.shapes->revision();
    if (store_.built() != std::exchange(built_when_trimmed_, store_.built())) {
        store_.trim();
    }
    std::vector<Actor> cut;
    const std::set<TilePlace> changed = ground_.follow(*sources_.shapes, sources_.layers, cut);
    for (auto& [radius, entry] : by_radius_) {
        for (const TilePlace place : changed) {
            for (int step = 0; step < 9; ++step) {
                entry.doubtful.insert({place.x + (step / 3) - 1, place.z + (step % 3) - 1});
            }
        }
    }
    for (const Actor actor : cut) {
        world_.log(Severity::warning,
                   fmt::format("{} is too wide for navigation, which uses only its middle {} m; a "
                               "larger navigation.cell_size covers more",
                               actor.path(), ground_.widest_shape()));
    }
}

void Meshes::report_faults() {
    if (const std::string file = store_.take_damaged_file(); !file.empty()) {
        world_.log(Severity::warning, file + " is damaged, so its tiles are built again");
    }
    for (const auto& [radius, entry] : by_radius_) {
        if (entry.mesh && entry.mesh->is_too_large() && !std::exchange(has_reported_size_, true)) {
            world_.log(Severity::error,
                       fmt::format("the navigation mesh has {} tiles, which is too many to use; "
                                   "raise navigation.cell_size, or load less at once with regions",
                                   entry.tiles.size()));
        }
    }
}

const Mesh& Meshes::mesh_for(float radius) {
    const std::lock_guard lock{mutex_};
    TileSettings settings = sources_.settings;
    // A way one cell wide then lies in the middle of a gap that is as wide as the walker.
    settings.radius_in_cells = static_cast<std::int32_t>(std::round(
        std::fmin(std::fmax(radius / settings.cell_size, 0.0F), widest_radius_in_cells)));
    const auto [found, is_new] = by_radius_.try_emplace(settings.radius_in_cells);
    ForRadius& entry = found->second;
    if (is_new) {
        entry.doubtful = ground_.places();
    }
    while (!entry.doubtful.empty()) {
        update_tiles(entry, settings);
    }
    if (!entry.mesh) {
        entry.mesh = std::make_unique<const Mesh>(entry.tiles, sources_.links, settings);
    }
    return *entry.mesh;
}

void Meshes::update_tiles(ForRadius& entry, const TileSettings& settings) {
    struct Job {
        TilePlace place;
        TileSource source{};
        std::uint64_t key = 0;
        std::shared_ptr<const Tile> built{};
    };
    std::vector<Job> jobs;
    while (jobs.size() < tiles_at_once && !entry.doubtful.empty()) {
        jobs.push_back({entry.doubtful.extract(entry.doubtful.begin()).value()});
    }
    ext::parallel_for(world_, jobs.size(), 16, [&](std::size_t first, std::size_t end) {
        for (Job& job : std::span{jobs}.subspan(first, end - first)) {
            job.source = ground_.source_of(job.place, settings);
            job.key = key_of(job.source, settings);
        }
    });
    std::vector<Job*> missing;
    for (Job& job : jobs) {
        if (!job.source.faces.empty() && !store_.find(job.key) &&
            std::ranges::find(missing, job.key, &Job::key) == missing.end()) {
            missing.push_back(&job);
        }
    }
    ext::parallel_for(world_, missing.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        missing[index]->built =
            std::make_shared<const Tile>(build_tile(missing[index]->source, settings));
    });
    for (const Job* job : missing) {
        store_.add(job->key, job->built);
    }
    for (const Job& job : jobs) {
        const PlacedTile placed{job.key, job.source.base,
                                job.source.faces.empty() ? nullptr : store_.find(job.key)};
        const bool has_changed = placed.tile && placed.tile->polygon_count() > 0
                                     ? std::exchange(entry.tiles[job.place], placed) != placed
                                     : entry.tiles.erase(job.place) > 0;
        if (has_changed) {
            entry.mesh.reset();
        }
    }
}

}  // namespace troupe::navigation
