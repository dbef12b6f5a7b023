#include "tile_store.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace troupe::navigation {
namespace {

/// A file is this line, a checksum of the rest, and then each key with its tile.
constexpr std::string_view tiles_heading = "Troupe navigation 1\n";
/// Fewer tiles are built in less time than a frame or two takes.
constexpr std::size_t least_worth_caching = 8;
constexpr std::size_t most_spare_tiles = 4096;

std::filesystem::path cache_file_of(const std::string& scene) {
    return ext::user_path(
        ext::UserFolder::cache,
        fmt::format("navigation/{:016x}.tiles", XXH3_64bits(scene.data(), scene.size())));
}

}  // namespace

void TileStore::set_scene(const std::string& file) {
    if (file != scene_) {
        write_cache();
        scene_ = file;
        has_read_files_ = false;
    }
}

std::shared_ptr<const Tile> TileStore::find(std::uint64_t key) {
    if (!std::exchange(has_read_files_, true)) {
        if (!read(scene_ + baked_ending)) {
            damaged_file_ = scene_ + baked_ending;
        }
        read(ext::name_of(cache_file_of(scene_)));
    }
    const auto found = entries_.find(key);
    if (found == entries_.end()) {
        return nullptr;
    }
    found->second.used_at = ++uses_;
    return found->second.tile;
}

void TileStore::add(std::uint64_t key, std::shared_ptr<const Tile> tile) {
    entries_[key] = {std::move(tile), ++uses_};
    ++built_;
}

void TileStore::trim() {
    std::vector<std::uint64_t> spare;
    for (const auto& [key, entry] : entries_) {
        if (entry.used_at != 0 && entry.tile.use_count() == 1) {
            spare.push_back(entry.used_at);
        }
    }
    if (spare.size() > most_spare_tiles) {
        std::ranges::sort(spare);
        std::erase_if(entries_, [newest_to_go = spare[spare.size() / 2]](const auto& each) {
            const Entry& entry = each.second;
            return entry.used_at != 0 && entry.used_at <= newest_to_go &&
                   entry.tile.use_count() == 1;
        });
    }
}

bool TileStore::read(const std::string& file) {
    const std::optional<std::string> bytes = ext::try_read_file(ext::path_of(file));
    if (!bytes) {
        return true;
    }
    try {
        ext::ByteReader in{*bytes};
        if (in.take(tiles_heading.size()) != tiles_heading) {
            return false;
        }
        const auto checksum = in.plain<std::uint64_t>();
        if (checksum != XXH3_64bits(in.rest().data(), in.rest().size())) {
            return false;
        }
        while (!in.done()) {
            const auto key = in.plain<std::uint64_t>();
            auto tile = std::make_shared<const Tile>(in.read<Tile>());
            if (!tile->is_valid()) {
                return false;
            }
            entries_.try_emplace(key, Entry{std::move(tile)});
        }
        return true;
    } catch (const ext::MalformedBytes&) {
        return false;
    }
}

std::string TileStore::used_tiles() const {
    ext::ByteWriter body;
    for (const auto& [key, entry] : entries_) {
        if (entry.used_at != 0) {
            body(key, *entry.tile);
        }
    }
    ext::ByteWriter file{std::string{tiles_heading}};
    return file.plain<std::uint64_t>(XXH3_64bits(body.bytes.data(), body.bytes.size())).bytes +
           body.bytes;
}

void TileStore::write_cache() {
    const std::filesystem::path file = cache_file_of(scene_);
    if (built_ - built_when_cached_ < least_worth_caching || scene_.empty() || file.empty()) {
        return;
    }
    built_when_cached_ = built_;
    try {
        std::filesystem::create_directories(file.parent_path());
        ext::replace_file(file, used_tiles(), ext::Flush::no);
    } catch (const std::runtime_error&) {
        // Without a cache, the next run builds the tiles again.
        return;
    }
}

}  // namespace troupe::navigation
