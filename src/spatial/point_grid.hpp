#pragma once

#include <troupe/core/compiler.hpp>

// Points by slot, in a hashed grid of cubic cells. Moving a point within its cell is one store. The
// cells are in one open-addressing table, so a search can prefetch several at once.

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace troupe::spatial {

class TROUPE_API PointGrid {
public:
    struct Point {
        glm::vec3 position;
        std::uint32_t slot;
    };

    explicit PointGrid(float cell_size) : cell_size_{cell_size} { rebuild(); }
    PointGrid(PointGrid&&) = default;
    PointGrid& operator=(PointGrid&&) = default;

    [[nodiscard]] float cell_size() const { return cell_size_; }
    /// The same points in cells of another size.
    [[nodiscard]] PointGrid resized(float cell_size) const;

    /// A point that is not finite is left out.
    void put(std::uint32_t slot, glm::vec3 position);
    /// Calls `put` for each, and fetches the cells of the later ones meanwhile.
    void put_all(std::span<const Point> points);
    /// Moves a point that stays in its cell, or else returns false. Threads may call this for
    /// different slots at once.
    bool move_within_cell(std::uint32_t slot, glm::vec3 position);
    void remove(std::uint32_t slot);
    /// Null if the slot has no point.
    [[nodiscard]] const Point* find(std::uint32_t slot) const;

    /// Visits at least the points from `low` to `high`. Returns whether it visited every point in
    /// the grid.
    template <class Visit>
    bool each_near(glm::dvec3 low, glm::dvec3 high, Visit visit) const {
        if (size_ == 0) {
            return true;
        }
        const glm::ivec3 first = cell_of(low);
        const glm::ivec3 last = cell_of(high);
        const glm::dvec3 span{last - first + 1};
        if (span.x * span.y * span.z > static_cast<double>(cells_.size())) {
            for (const Cell& cell : cells_) {
                visit_all(cell, visit);
            }
            return true;
        }
        Batch batch;
        for (int x = first.x; x <= last.x; ++x) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int z = first.z; z <= last.z; ++z) {
                    const std::uint64_t key = batch.keys[batch.size++] = key_of({x, y, z});
                    TROUPE_PREFETCH(&cells_[first_place(key)]);
                    if (batch.size == batch.keys.size()) {
                        visit_batch(batch, visit);
                    }
                }
            }
        }
        visit_batch(batch, visit);
        return false;
    }

private:
    static constexpr unsigned axis_bits = 21;
    static constexpr int farthest_cell = (1 << (axis_bits - 1)) - 1;
    static constexpr std::uint64_t no_key = ~std::uint64_t{0};

    /// An empty cell keeps its key until the next `rebuild`, since points often come back.
    struct Cell {
        std::uint64_t key = no_key;
        std::vector<Point> points{};
    };
    struct Location {
        std::uint64_t key = no_key;
        std::uint32_t place = 0;
        std::uint32_t index = 0;
    };
    struct Batch {
        std::array<std::uint64_t, 16> keys{};
        std::size_t size = 0;
    };

    static void visit_all(const Cell& cell, auto& visit) {
        for (const Point& point : cell.points) {
            visit(point);
        }
    }

    void visit_batch(Batch& batch, auto& visit) const {
        const std::span places = std::span{batch.keys}.first(std::exchange(batch.size, 0));
        for (std::uint64_t& place : places) {
            place = place_of(place);
            TROUPE_PREFETCH(cells_[place].points.data());
        }
        for (const std::uint64_t place : places) {
            visit_all(cells_[place], visit);
        }
    }

    [[nodiscard]] std::size_t first_place(std::uint64_t key) const {
        return ((key ^ key >> 32U) * 0x9e3779b97f4a7c15U) >> shift_;
    }
    /// The index of the cell with that key, or else of the unused cell where the key would go.
    [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
        std::size_t place = first_place(key);
        while (cells_[place].key != key && cells_[place].key != no_key) {
            place = (place + 1) & (cells_.size() - 1);
        }
        return place;
    }
    /// Drops the empty cells, and makes room for twice the number that remain.
    void rebuild();

    /// Distant points share the outermost cells.
    [[nodiscard]] glm::ivec3 cell_of(glm::dvec3 position) const {
        // The coordinate is shifted above zero, where converting to an integer rounds down.
        const auto along = [per_metre = 1.0 / cell_size_](double metres) {
            const double cell =
                std::clamp<double>(metres * per_metre, -farthest_cell, farthest_cell);
            return static_cast<int>(cell + farthest_cell) - farthest_cell;
        };
        return {along(position.x), along(position.y), along(position.z)};
    }
    static std::uint64_t key_of(glm::ivec3 cell) {
        const glm::vec<3, std::uint64_t> shifted{cell + farthest_cell};
        return (shifted.x << axis_bits | shifted.y) << axis_bits | shifted.z;
    }

    float cell_size_;
    /// The size is a power of two, and at most half of the cells are in use.
    std::vector<Cell> cells_;
    unsigned shift_ = 0;
    std::size_t used_ = 0;
    std::vector<Location> locations_;
    /// The number of points.
    std::size_t size_ = 0;
};

}  // namespace troupe::spatial
