#include "kernels.hpp"

namespace troupe::benchmark {
namespace {

[[TROUPE_ALWAYS_INLINE]] inline void compose_one(const LocalPose& local, const WorldPose& parent,
                                                 WorldPose& world) {
    const Float4 q = local.rotation;
    const Float4 twice = q + q;
    const Float4 yxw = TROUPE_SHUFFLE(q, q, 1, 0, 3, 3);
    const Float4 zwx = TROUPE_SHUFFLE(q, q, 2, 3, 0, 0);
    const Float4 wzy = TROUPE_SHUFFLE(q, q, 3, 2, 1, 1);
    const Float4 x = Float4{1, 0, 0, 0} + twice[1] * (yxw * Float4{-1, 1, 1, 0}) +
                     twice[2] * (zwx * Float4{-1, -1, 1, 0});
    const Float4 y = Float4{0, 1, 0, 0} + twice[2] * (wzy * Float4{1, -1, 1, 0}) -
                     twice[0] * (yxw * Float4{-1, 1, 1, 0});
    const Float4 z = Float4{0, 0, 1, 0} - twice[0] * (zwx * Float4{-1, -1, 1, 0}) -
                     twice[1] * (wzy * Float4{1, -1, 1, 0});
    const Float4 row_x = TROUPE_SHUFFLE(x * local.scale, local.position, 0, 1, 2, 4);
    const Float4 row_y = TROUPE_SHUFFLE(y * local.scale, local.position, 0, 1, 2, 5);
    const Float4 row_z = TROUPE_SHUFFLE(z * local.scale, local.position, 0, 1, 2, 6);
    TROUPE_UNROLL(3)
    for (std::size_t row = 0; row < 3; ++row) {
        const Float4& above = parent.rows[row];
        world.rows[row] =
            above * Float4{0, 0, 0, 1} + above[0] * row_x + above[1] * row_y + above[2] * row_z;
    }
}

/// The first four nodes have their parent in `lane` of `parents`, and the others in the next lane.
[[TROUPE_ALWAYS_INLINE]] inline void compose_block(const LocalBlock& local,
                                                   const WorldBlock& parents, std::size_t lane,
                                                   WorldBlock& world) {
    const auto& [x, y, z, w] = local.rotation;
    const Float8 axes[3][3]{
        {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
        {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
        {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)},
    };
    TROUPE_UNROLL(3)
    for (std::size_t row = 0; row < 3; ++row) {
        Float8 above[4];
        TROUPE_UNROLL(4)
        for (std::size_t column = 0; column < 4; ++column) {
            const float a = parents.rows[row][column][lane];
            const float b = parents.rows[row][column][lane + 1];
            above[column] =
                TROUPE_SHUFFLE(Float8{a, a, a, a, a, a, a, a}, Float8{b, b, b, b, b, b, b, b}, 0, 1,
                               2, 3, 12, 13, 14, 15);
        }
        TROUPE_UNROLL(3)
        for (std::size_t column = 0; column < 3; ++column) {
            const auto& axis = axes[column];
            world.rows[row][column] =
                local.scale[column] *
                (above[0] * axis[0] + above[1] * axis[1] + above[2] * axis[2]);
        }
        world.rows[row][3] = above[3] + above[0] * local.position[0] +
                             above[1] * local.position[1] + above[2] * local.position[2];
    }
}

const bool has_avx2 = TROUPE_CPU_HAS_AVX2;

template <class Work>
[[TROUPE_TARGET_AVX2, TROUPE_INLINE_CALLEES]] void with_avx2(Work work) {
    work();
}

template <class Work>
void vectorised(Work work) {
    if (has_avx2) {
        with_avx2(work);
    } else {
        work();
    }
}

}  // namespace

glm::mat4 WorldPose::matrix() const {
    glm::mat4 matrix{1};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = rows[row][column];
        }
    }
    return matrix;
}

void compose(const LocalPose* locals, const ParentPose* parents, WorldPose* worlds,
             std::size_t count) {
    vectorised([=] {
        for (std::size_t i = 0; i < count; ++i) {
            compose_one(locals[i], *parents[i].world, worlds[i]);
        }
    });
}

void compose(std::span<const LocalBlock> locals, std::span<WorldBlock> worlds) {
    vectorised([=] {
        // The first block holds both the root and its children, so it is composed twice.
        WorldBlock top;
        for (std::size_t row = 0; row < 3; ++row) {
            top.rows[row][row] += 1;
        }
        compose_block(locals[0], top, root_place - 1, worlds[0]);
        for (std::size_t cell = 0; cell < 12; ++cell) {
            top.rows[cell / 4][cell % 4][root_place] =
                worlds[0].rows[cell / 4][cell % 4][root_place];
        }
        compose_block(locals[0], top, root_place - 1, worlds[0]);
        for (std::size_t block = 1; block < locals.size(); ++block) {
            const std::size_t parent = 2 * block + 2;
            compose_block(locals[block], worlds[parent / 8], parent % 8, worlds[block]);
        }
    });
}

}  // namespace troupe::benchmark
