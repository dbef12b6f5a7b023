#include "spatial/point_grid.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

constexpr unsigned axis_bits = 21;
constexpr int farthest_cell = (1 << (axis_bits - 1)) - 1;
constexpr std::size_t spare_cells = 1024;

}  // namespace

glm::ivec3 PointGrid::cell_of(glm::dvec3 position) const {
    const auto along = [this](double metres) {
        const double cell = std::floor(metres / cell_size_);
        return static_cast<int>(std::clamp<double>(cell, -farthest_cell, farthest_cell));
    };
    return {along(position.x), along(position.y), along(position.z)};
}

std::uint64_t PointGrid::key_of(glm::ivec3 cell) {
    const glm::vec<3, std::uint64_t> shifted{cell + farthest_cell};
    return (shifted.x << axis_bits | shifted.y) << axis_bits | shifted.z;
}

PointGrid PointGrid::resized(float cell_size) const {
    PointGrid grid{cell_size};
    for (const auto& [key, cell] : cells_) {
        for (const Point& point : cell) {
            grid.put(point.slot, point.position);
        }
    }
    return grid;
}

void PointGrid::put(std::uint32_t slot, glm::vec3 position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
        remove(slot);
        return;
    }
    homes_.resize(std::max<std::size_t>(homes_.size(), slot + 1));
    const std::uint64_t key = key_of(cell_of(position));
    if (const Home& home = homes_[slot]; home.cell != nullptr && home.key == key) {
        (*home.cell)[home.index].position = position;
        return;
    }
    remove(slot);
    const auto [entry, added] = cells_.try_emplace(key);
    Cell& cell = entry->second;
    empty_cells_ -= !added && cell.empty() ? 1 : 0;
    homes_[slot] = {&cell, key, static_cast<std::uint32_t>(cell.size())};
    cell.push_back({position, slot});
}

void PointGrid::remove(std::uint32_t slot) {
    if (find(slot) == nullptr) {
        return;
    }
    const Home home = homes_[slot];
    Cell& cell = *home.cell;
    cell[home.index] = cell.back();
    homes_[cell.back().slot].index = home.index;
    cell.pop_back();
    homes_[slot] = {};
    if (cell.empty() && ++empty_cells_ > spare_cells + cells_.size() / 2) {
        std::erase_if(cells_, [](const auto& entry) { return entry.second.empty(); });
        empty_cells_ = 0;
    }
}

const PointGrid::Point* PointGrid::find(std::uint32_t slot) const {
    const bool there = slot < homes_.size() && homes_[slot].cell != nullptr;
    return there ? &(*homes_[slot].cell)[homes_[slot].index] : nullptr;
}

}  // namespace troupe::detail
