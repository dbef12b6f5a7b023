#include "point_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace troupe::spatial {

PointGrid PointGrid::resized(float cell_size) const {
    PointGrid grid{cell_size};
    for (const Cell& cell : cells_) {
        for (const Point& point : cell.points) {
            grid.put(point.slot, point.position);
        }
    }
    return grid;
}

void PointGrid::rebuild() {
    std::vector<Cell> old = std::move(cells_);
    std::erase_if(old, [](const Cell& cell) { return cell.points.empty(); });
    used_ = old.size();
    cells_ = std::vector<Cell>(std::bit_ceil(std::max<std::size_t>(4 * used_, 8)));
    shift_ = std::countl_zero(std::uint64_t{cells_.size() - 1});
    for (Cell& cell : old) {
        const std::size_t place = place_of(cell.key);
        for (const Point& point : cell.points) {
            locations_[point.slot].place = static_cast<std::uint32_t>(place);
        }
        cells_[place] = std::move(cell);
    }
}

bool PointGrid::move_within_cell(std::uint32_t slot, glm::vec3 position) {
    if (slot >= locations_.size() || !std::isfinite(position.x + position.y + position.z) ||
        locations_[slot].key != key_of(cell_of(position))) {
        return false;
    }
    cells_[locations_[slot].place].points[locations_[slot].index].position = position;
    return true;
}

void PointGrid::put(std::uint32_t slot, glm::vec3 position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
        remove(slot);
        return;
    }
    if (slot >= locations_.size()) {
        locations_.resize(slot + 1);
    }
    const std::uint64_t key = key_of(cell_of(position));

    remove(slot);
    if (2 * used_ >= cells_.size()) {
        rebuild();
    }
    const std::size_t place = place_of(key);
    Cell& cell = cells_[place];
    used_ += std::exchange(cell.key, key) == no_key ? 1 : 0;
    locations_[slot] = {key, static_cast<std::uint32_t>(place),
                        static_cast<std::uint32_t>(cell.points.size())};
    cell.points.push_back({position, slot});
    ++size_;
}

void PointGrid::put_all(std::span<const Point> points) {
    constexpr std::size_t batch_size = 16;
    for (std::size_t first = 0; first < points.size(); first += batch_size) {
        const auto batch = points.subspan(first, std::min(batch_size, points.size() - first));
        std::array<const Cell*, 2 * batch_size> touched{};
        std::size_t count = 0;
        for (const auto& [position, slot] : batch) {
            if (slot < locations_.size() && locations_[slot].key != no_key &&
                std::isfinite(position.x + position.y + position.z)) {
                TROUPE_PREFETCH_TO_WRITE(touched[count++] = &cells_[locations_[slot].place]);
                TROUPE_PREFETCH_TO_WRITE(touched[count++] =
                                             &cells_[first_place(key_of(cell_of(position)))]);
            }
        }
        for (const Cell* cell : std::span{touched}.first(count)) {
            TROUPE_PREFETCH_TO_WRITE(cell->points.data());
            TROUPE_PREFETCH_TO_WRITE(cell->points.data() + cell->points.size());
        }
        for (const auto& [position, slot] : batch) {
            put(slot, position);
        }
    }
}

void PointGrid::remove(std::uint32_t slot) {
    if (find(slot) == nullptr) {
        return;
    }
    const Location location = locations_[slot];
    std::vector<Point>& points = cells_[location.place].points;
    points[location.index] = points.back();
    locations_[points.back().slot].index = location.index;
    points.pop_back();
    locations_[slot] = {};
    // Shrink the table, so that a wide search does not keep paying for a crowd that has gone.
    if (constexpr std::size_t spare_cells = 1024; used_ > (4 * --size_) + spare_cells) {
        rebuild();
    }
}

const PointGrid::Point* PointGrid::find(std::uint32_t slot) const {
    const bool there = slot < locations_.size() && locations_[slot].key != no_key;
    return there ? &cells_[locations_[slot].place].points[locations_[slot].index] : nullptr;
}

}  // namespace troupe::spatial
