#include "spatial/kernel.hpp"

#include <troupe/core/random.hpp>

#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <vector>

using namespace troupe;
using namespace troupe::spatial;

namespace {

constexpr std::uint32_t count = 64 * 16;

struct Forest {
    Forest() {
        Random random{11};
        // Zeros of both signs and tiny numbers too, where a shortcut would show.
        const auto number = [&] {
            const std::array odd{0.0F, -0.0F, 1e-30F, -1.0F};
            return random.integer(0, 7) == 0 ? odd.at(random.integer(0, 3))
                                             : random.uniform(-1.5F, 1.5F);
        };
        const auto row = [&] { return Float4{number(), number(), number(), number()}; };
        for (std::uint32_t node = 1; node < count; ++node) {
            positions[node] = row();
            rotations[node] = row() / 2;
            scales[node] = row();
            // Some blocks are wholly marked, some in part, and some hardly at all.
            const bool marked = random.integer(0, std::array{0, 2, 40}.at(node / 64 % 3)) == 0;
            marks[node] = marked ? Mark::dirty : Mark::clean;
            const std::array near{0U, 0U, node - 1, static_cast<std::uint32_t>(random() % node)};
            parents[node] = node / 64 % 3 == 2 ? 0 : near.at(random.integer(0, 3));
        }
    }

    std::vector<Float4> positions = std::vector<Float4>(count);
    std::vector<Float4> rotations = std::vector<Float4>(count);
    std::vector<Float4> scales = std::vector<Float4>(count);
    std::vector<std::uint32_t> parents = std::vector<std::uint32_t>(count);
    std::vector<Mark> marks = std::vector<Mark>(count);
    std::vector<Affine> worlds = std::vector<Affine>(count);
};

using Bits = std::array<std::uint32_t, 12>;

}  // namespace

TEST_CASE("every vector path of this processor gives the bits that one node at a time does") {
    Forest plain;
    for (std::uint32_t node = 1; node < count; ++node) {
        const std::uint32_t parent = plain.parents[node];
        if (plain.marks[node] == Mark::dirty || plain.marks[parent] == Mark::dirty) {
            plain.marks[node] = Mark::dirty;
            plain.worlds[node] =
                plain.worlds[parent] *
                to_affine(plain.positions[node], plain.rotations[node], plain.scales[node]);
        }
    }
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    REQUIRE_FALSE(targets.empty());
    for (const std::int64_t target : targets) {
        INFO(std::string{hwy::TargetName(target)});
        hwy::SetSupportedTargetsForTest(target);
        Forest wide;
        CHECK(sweep_target() == target);
        std::vector<const Float4*> scales;
        for (std::size_t first = 0; first < count; first += LocalPoses::block_size) {
            scales.push_back(&wide.scales[first]);
        }
        sweep_nodes({wide.positions.data(), wide.rotations.data(), scales.data(),
                     wide.parents.data(), wide.marks.data(), wide.worlds.data()},
                    1, count);
        CHECK(wide.marks == plain.marks);
        CHECK(std::ranges::equal(wide.worlds, plain.worlds, [](const Affine& a, const Affine& b) {
            return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
        }));
    }
    hwy::SetSupportedTargetsForTest(0);
}
