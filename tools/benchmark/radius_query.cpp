// Finds the actors within 8 m of a point, nearest first. There are about 20, at any world size.

#include "stage.hpp"
#include "workload.hpp"

#include <troupe/spatial/proximity.hpp>

#include <cmath>
#include <unordered_map>

namespace troupe::benchmark {
namespace {

constexpr std::size_t queries = 1000;
constexpr int radius = 8;

/// Random positions in a cube. They are whole metres, so that all subjects round distances alike.
class Places {
public:
    Places(std::size_t actors, unsigned seed) : side_{side_of(actors)}, random_{seed} {}

    static int side_of(std::size_t actors) {
        return static_cast<int>(std::cbrt(100 * static_cast<double>(actors)));
    }

    glm::ivec3 next() { return {random_() % side_, random_() % side_, random_() % side_}; }

private:
    int side_;
    std::minstd_rand random_;
};

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) : count_{count} {
        proximity_.set_cell_size(radius);
        Places places{count, 1};
        for (std::size_t i = 0; i < count; ++i) {
            numbers_[world_.spawn({.position = glm::vec3{places.next()}})] = i;
        }
        world_.step();
    }

    void run(unsigned pass) override {
        Places places{count_, pass + 1};
        for (std::size_t query = 0; query < queries; ++query) {
            last_ = proximity_.within(glm::vec3{places.next()}, radius);
            found_ += last_.size();
        }
    }

    double checksum() override {
        auto sum = static_cast<double>(found_);
        for (std::size_t rank = 0; rank < last_.size(); ++rank) {
            sum += weight_of(rank) * static_cast<double>(numbers_.at(last_[rank]));
        }
        return sum;
    }

private:
    World world_{Registry{}.add<Hierarchy, Proximity>(), on_threads(1)};
    Proximity& proximity_ = world_.subsystem<Proximity>();
    std::unordered_map<Actor, std::size_t> numbers_;
    std::vector<Actor> last_;
    std::size_t count_;
    std::size_t found_ = 0;
};

/// A dense grid of known bounds, over points that are sorted by cell and never move.
class InGrid : public Subject {
public:
    explicit InGrid(std::size_t count) : cells_{Places::side_of(count) / radius + 3} {
        Places places{count, 1};
        starts_.resize(index_of({0, 0, cells_}) + 1);
        for (std::uint32_t i = 0; i < count; ++i) {
            points_.push_back({places.next(), i});
            ++starts_[index_of(cell_of(points_.back().place)) + 1];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        std::ranges::sort(points_, {}, [&](const Point& p) { return index_of(cell_of(p.place)); });
    }

    void run(unsigned pass) override {
        Places places{points_.size(), pass + 1};
        for (std::size_t query = 0; query < queries; ++query) {
            find_around(places.next());
            found_ += last_.size();
        }
    }

    double checksum() override {
        auto sum = static_cast<double>(found_);
        for (std::size_t rank = 0; rank < last_.size(); ++rank) {
            sum += weight_of(rank) * last_[rank].second;
        }
        return sum;
    }

private:
    struct Point {
        glm::ivec3 place;
        std::uint32_t number;
    };

    /// Adds 1, because a border of empty cells surrounds the occupied cells.
    static glm::ivec3 cell_of(glm::ivec3 place) { return place / radius + 1; }

    [[nodiscard]] std::size_t index_of(glm::ivec3 cell) const {
        return (cell.z * cells_ + cell.y) * cells_ + cell.x;
    }

    void find_around(glm::ivec3 centre) {
        last_.clear();
        for (int row = 0; row < 9; ++row) {
            const std::size_t first =
                index_of(cell_of(centre) + glm::ivec3{-1, row % 3 - 1, row / 3 - 1});
            for (std::uint32_t i = starts_[first]; i < starts_[first + 3]; ++i) {
                const glm::ivec3 d = points_[i].place - centre;
                const int square = d.x * d.x + d.y * d.y + d.z * d.z;
                if (square <= radius * radius) {
                    last_.emplace_back(square, points_[i].number);
                }
            }
        }
        std::ranges::sort(last_);
    }

    int cells_;
    std::vector<Point> points_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::pair<int, std::uint32_t>> last_;
    std::size_t found_ = 0;
};

}  // namespace

Workload radius_query() {
    return {.name = "radius_query",
            .item = "query",
            .entrants = {{"troupe", make<InTroupe>}, {"limit", make<InGrid>}},
            .items = [](std::size_t /*actors*/) { return queries; }};
}

}  // namespace troupe::benchmark
