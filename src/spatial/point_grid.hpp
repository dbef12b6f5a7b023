#pragma once

// Points by slot, in a hashed grid of cubes. Moving a point within its cube is one store.

#include <glm/vec3.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

class PointGrid {
public:
    struct Point {
        glm::vec3 position;
        std::uint32_t slot;
    };

    explicit PointGrid(float cell_size) : cell_size_{cell_size} {}
    PointGrid(PointGrid&&) = default;
    PointGrid& operator=(PointGrid&&) = default;

    [[nodiscard]] float cell_size() const { return cell_size_; }
    /// The same points in cubes of another size.
    [[nodiscard]] PointGrid resized(float cell_size) const;

    /// A point that is not finite is left out.
    void put(std::uint32_t slot, glm::vec3 position);
    void remove(std::uint32_t slot);
    /// Null if it has none.
    [[nodiscard]] const Point* find(std::uint32_t slot) const;

    /// Visits at least the points from `low` to `high`. Says whether it visited every point.
    template <class Visit>
    bool each_near(glm::dvec3 low, glm::dvec3 high, Visit visit) const {
        const glm::ivec3 first = cell_of(low);
        const glm::ivec3 last = cell_of(high);
        const glm::dvec3 span{last - first + 1};
        const bool everywhere = span.x * span.y * span.z > static_cast<double>(cells_.size());
        if (everywhere) {
            for (const auto& [key, cell] : cells_) {
                visit_all(cell, visit);
            }
            return true;
        }
        for (int x = first.x; x <= last.x; ++x) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int z = first.z; z <= last.z; ++z) {
                    if (const auto found = cells_.find(key_of({x, y, z})); found != cells_.end()) {
                        visit_all(found->second, visit);
                    }
                }
            }
        }
        return false;
    }

private:
    using Cell = std::vector<Point>;
    struct Home {
        Cell* cell = nullptr;
        std::uint64_t key = 0;
        std::uint32_t index = 0;
    };

    static void visit_all(const Cell& cell, auto& visit) {
        for (const Point& point : cell) {
            visit(point);
        }
    }

    /// Far points share the outermost cubes.
    [[nodiscard]] glm::ivec3 cell_of(glm::dvec3 position) const;
    static std::uint64_t key_of(glm::ivec3 cell);

    float cell_size_;
    std::unordered_map<std::uint64_t, Cell> cells_;
    std::vector<Home> homes_;
    /// They are kept for a while, since points often come back.
    std::size_t empty_cells_ = 0;
};

}  // namespace troupe::detail
