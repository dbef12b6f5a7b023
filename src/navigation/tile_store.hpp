#pragma once

#include "tile.hpp"

#include <troupe/core/world.hpp>

#include <map>
#include <memory>

namespace troupe::navigation {

/// The tiles that have been built or read, by key. A scene's tiles are read from the file that a
/// bake put beside it, and from the user's cache, to which they are also written.
class TileStore {
public:
    /// Added to the name of a scene's file.
    static constexpr const char* baked_ending = ".navigation";

    void set_scene(const std::string& file);
    /// Null if the tile must be built.
    [[nodiscard]] std::shared_ptr<const Tile> find(std::uint64_t key);
    void add(std::uint64_t key, std::shared_ptr<const Tile> tile);
    /// Forgets the least recently used of the tiles that no mesh holds, if there are many.
    void trim();

    [[nodiscard]] std::size_t built() const { return built_; }
    /// A file that holds the tiles that have been found or added.
    [[nodiscard]] std::string used_tiles() const;
    /// Writes that file to the cache, if enough has been built to make it worth while.
    void write_cache();
    /// A baked file that could not be used, if there has been one since the last call.
    [[nodiscard]] std::string take_damaged_file() { return std::exchange(damaged_file_, {}); }

private:
    struct Entry {
        std::shared_ptr<const Tile> tile;
        /// 0 for a tile that has only been read.
        std::uint64_t used_at = 0;
    };

    /// Returns false if the file exists and is damaged.
    bool read(const std::string& file);

    std::map<std::uint64_t, Entry> entries_;
    std::uint64_t uses_ = 0;
    std::string scene_;
    bool has_read_files_ = true;
    std::size_t built_ = 0;
    std::size_t built_when_cached_ = 0;
    std::string damaged_file_;
};

}  // namespace troupe::navigation
