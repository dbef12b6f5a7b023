#pragma once

#include "ground.hpp"
#include "mesh.hpp"
#include "tile_store.hpp"

#include <mutex>

namespace troupe::navigation {

/// A world's meshes, one for each radius. Each follows from the last `follow` alone, so it does not
/// matter when a mesh is first asked for, and it is built only then.
class Meshes {
public:
    struct Sources {
        /// May be null.
        const ext::StaticShapes* shapes = nullptr;
        std::optional<std::vector<std::string>> layers{};
        /// Its radius is not used.
        TileSettings settings{};
        std::vector<Link> links{};
        /// Which shapes belong to navigators may have changed.
        bool owners_changed = false;
    };

    explicit Meshes(World& world) : world_{world} {}

    /// No lane may be running.
    void follow(Sources sources);
    /// Any thread may call these. The results are valid until the next `follow`.
    [[nodiscard]] const Mesh& mesh_for(float radius);
    [[nodiscard]] const Sources& sources() const { return sources_; }
    [[nodiscard]] const Ground& ground() const { return ground_; }

    [[nodiscard]] TileStore& store() { return store_; }

private:
    struct ForRadius {
        Tiles tiles{};
        /// The tiles whose sources may have changed.
        std::set<TilePlace> doubtful{};
        /// Null if it must be made again.
        std::unique_ptr<const Mesh> mesh{};
    };

    void follow_shapes();
    void report_faults();
    void update_tiles(ForRadius& entry, const TileSettings& settings);

    World& world_;
    Sources sources_;
    std::optional<std::uint64_t> shapes_revision_;
    Ground ground_{1};
    TileStore store_;
    std::size_t built_when_trimmed_ = 0;
    std::mutex mutex_;
    /// By the radius in cells.
    std::map<int, ForRadius> by_radius_;
    bool has_reported_size_ = false;
};

}  // namespace troupe::navigation
