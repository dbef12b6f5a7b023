#include "collision/bounds_tree.hpp"

#include "simulation/bullet.hpp"

#include <doctest/doctest.h>

namespace troupe::physics {

/// The tree only stores its address.
class Collider {};

namespace {

TEST_CASE("a search among boxes on one wide floor looks at few of them") {
    constexpr int rows = 50;
    Collider any;
    BoundsTree tree;
    CHECK(tree.place(nullptr, any, {{0, -1, 0}, {6 * rows, 0, 6 * rows}}) != nullptr);
    const auto box = [](int index) {
        const Vec low{6 * (index % rows), 0, 6 * (index / rows)};
        return Bounds{low, low + 2.0};
    };
    for (int index = 0; index < rows * rows; ++index) {
        static_cast<void>(tree.place(nullptr, any, box(index)));
    }
    int looks = 0;
    int found = 0;
    for (int index = 0; index < rows * rows; ++index) {
        const btDbvtVolume point = btDbvtVolume::FromCR(to_bullet(box(index).low + 1.0), 0);
        tree.search(
            [&](const btDbvtVolume& volume) {
                ++looks;
                return Intersect(point, volume);
            },
            [&found](const Collider& /*collider*/) { ++found; });
    }
    CHECK(found == rows * rows);
    CHECK(looks / found < 100);
}

}  // namespace
}  // namespace troupe::physics
