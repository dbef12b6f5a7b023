#pragma once

// SIMD code for the subjects that Troupe is compared with. It uses AVX2 and FMA where the processor
// has them.

#include <troupe/core/compiler.hpp>

#include <glm/gtc/quaternion.hpp>

#include <array>
#include <span>

namespace troupe::benchmark {

using ext::Float4;
using Float8 = TROUPE_VECTOR(float, 8);

struct LocalPose {
    Float4 position{0, 0, 0, 0};
    Float4 rotation{0, 0, 0, 1};
    Float4 scale{1, 1, 1, 0};

    void set(glm::vec3 p, glm::quat q) {
        position = Float4{p.x, p.y, p.z, 0};
        rotation = Float4{q.x, q.y, q.z, q.w};
    }
};

struct WorldPose {
    std::array<Float4, 3> rows{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}};

    [[nodiscard]] glm::mat4 matrix() const;
};

inline constexpr WorldPose no_parent{};

struct ParentPose {
    const WorldPose* world = &no_parent;
};

/// Works out `count` world poses, in order, so parents must come first.
void compose(const LocalPose* locals, const ParentPose* parents, WorldPose* worlds,
             std::size_t count);

/// Eight nodes as a structure of arrays, one node in each SIMD lane.
struct LocalBlock {
    Float8 position[3]{};
    Float8 rotation[4]{};
    Float8 scale[3]{};
};

struct WorldBlock {
    Float8 rows[3][4]{};
};

/// Node i is stored at index i + 3, so that a block's parents are two adjacent nodes in one earlier
/// block.
constexpr std::size_t root_place = 3;

/// Works out every world pose of the benchmark's tree, eight at a time.
void compose(std::span<const LocalBlock> locals, std::span<WorldBlock> worlds);

}  // namespace troupe::benchmark
