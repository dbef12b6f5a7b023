// Highway compiles this file once for each instruction set, and picks one at run time.
//
// A block's local matrices are made first, many at a time, since they do not depend on one another.
// They are then multiplied one by one, since a node's parent may come just before it.

#include "kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::spatial::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t block_size = LocalPoses::block_size;

/// A block's local matrices, row by row.
struct alignas(64) Locals {
    std::array<std::array<Float4, block_size>, 3> rows;
};

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE || HWY_MAX_BYTES > 64

void make_locals(const Nodes& nodes, std::uint32_t first, Locals& locals) {
    for (std::uint32_t node = first; node < first + block_size; ++node) {
        const Affine local = to_affine(nodes.positions[node], nodes.rotations[node],
                                       nodes.scales[node / block_size][node % block_size]);
        for (std::size_t row = 0; row < 3; ++row) {
            locals.rows[row][node - first] = local.rows[row];
        }
    }
}

void multiply(const Affine& parent, const Locals& locals, std::uint32_t index, Affine& world) {
    world = parent * Affine{{locals.rows[0][index], locals.rows[1][index], locals.rows[2][index]}};
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::ScalableTag<float>;
using Vector = hn::Vec<Wide>;
constexpr std::size_t rows_per_vector = hn::MaxLanes(Wide{}) / 4;

struct Four {
    Vector x, y, z, w;
};

/// Transposes within each 128 bits, which turns rows into components and back.
HWY_INLINE Four transposed(const Four& in) {
    const Vector a = hn::InterleaveLower(Wide{}, in.x, in.z);
    const Vector b = hn::InterleaveLower(Wide{}, in.y, in.w);
    const Vector c = hn::InterleaveUpper(Wide{}, in.x, in.z);
    const Vector d = hn::InterleaveUpper(Wide{}, in.y, in.w);
    return {hn::InterleaveLower(Wide{}, a, b), hn::InterleaveUpper(Wide{}, a, b),
            hn::InterleaveLower(Wide{}, c, d), hn::InterleaveUpper(Wide{}, c, d)};
}

HWY_INLINE Vector load(const Float4* rows, std::size_t vector) {
    return hn::LoadU(Wide{}, reinterpret_cast<const float*>(rows + (vector * rows_per_vector)));
}

HWY_INLINE Four components_of(const Float4* rows) {
    return transposed({load(rows, 0), load(rows, 1), load(rows, 2), load(rows, 3)});
}

HWY_INLINE void store_rows(const Four& components, Float4* rows) {
    const Four out = transposed(components);
    hn::StoreU(out.x, Wide{}, reinterpret_cast<float*>(rows));
    hn::StoreU(out.y, Wide{}, reinterpret_cast<float*>(rows + rows_per_vector));
    hn::StoreU(out.z, Wide{}, reinterpret_cast<float*>(rows + (2 * rows_per_vector)));
    hn::StoreU(out.w, Wide{}, reinterpret_cast<float*>(rows + (3 * rows_per_vector)));
}

void make_locals(const Nodes& nodes, std::uint32_t first, Locals& locals) {
    const Vector one = hn::Set(Wide{}, 1);
    for (std::size_t index = 0; index < block_size; index += 4 * rows_per_vector) {
        const Four p = components_of(nodes.positions + first + index);
        const Four q = components_of(nodes.rotations + first + index);
        const Four s = components_of(nodes.scales[first / block_size] + index);
        const Vector x = q.x + q.x;
        const Vector y = q.y + q.y;
        const Vector z = q.z + q.z;
        store_rows({(one - (y * q.y + z * q.z)) * s.x, (x * q.y - z * q.w) * s.y,
                    (x * q.z + y * q.w) * s.z, p.x},
                   &locals.rows[0][index]);
        store_rows({(x * q.y + z * q.w) * s.x, (one - (x * q.x + z * q.z)) * s.y,
                    (y * q.z - x * q.w) * s.z, p.y},
                   &locals.rows[1][index]);
        store_rows({(x * q.z - y * q.w) * s.x, (y * q.z + x * q.w) * s.y,
                    (one - (x * q.x + y * q.y)) * s.z, p.z},
                   &locals.rows[2][index]);
    }
}

/// Computes as many of the product's rows as the vector holds.
template <class Tag>
HWY_INLINE void multiply_rows(Tag tag, const Float4* parent, const Locals& locals,
                              std::uint32_t index, Float4* world) {
    const hn::RebindToUnsigned<Tag> bits;
    alignas(16) static constexpr std::array<std::uint32_t, 4> fourth{0, 0, 0, ~0U};
    const auto p = hn::LoadU(tag, reinterpret_cast<const float*>(parent));
    const auto a = hn::LoadDup128(tag, reinterpret_cast<const float*>(&locals.rows[0][index]));
    const auto b = hn::LoadDup128(tag, reinterpret_cast<const float*>(&locals.rows[1][index]));
    const auto c = hn::LoadDup128(tag, reinterpret_cast<const float*>(&locals.rows[2][index]));
    const auto shift = hn::And(p, hn::BitCast(tag, hn::LoadDup128(bits, fourth.data())));
    hn::StoreU(
        (hn::Broadcast<0>(p) * a + hn::Broadcast<1>(p) * b) + (hn::Broadcast<2>(p) * c + shift),
        tag, reinterpret_cast<float*>(world));
}

HWY_INLINE void multiply(const Affine& parent, const Locals& locals, std::uint32_t index,
                         Affine& world) {
    const hn::CappedTag<float, 8> two;
    const hn::Full128<float> one;
    multiply_rows(two, parent.rows.data(), locals, index, world.rows.data());
    if (hn::MaxLanes(two) == 4) {
        multiply_rows(one, &parent.rows[1], locals, index, &world.rows[1]);
    }
    multiply_rows(one, &parent.rows[2], locals, index, &world.rows[2]);
}

#endif

/// Also prefetches the next block, which is likely to be needed too.
void multiply_all(const Nodes& nodes, std::uint32_t start, const Locals& locals) {
    for (std::uint32_t index = 0; index < block_size; index += 4) {
        const std::uint32_t next = start + block_size + index;
        for (const Float4* rows : {nodes.positions, nodes.rotations}) {
            TROUPE_PREFETCH(rows + next);
        }
        TROUPE_UNROLL(4)
        for (std::uint32_t more = 0; more < 4; ++more) {
            const std::uint32_t node = start + index + more;
            TROUPE_PREFETCH_TO_WRITE(nodes.worlds + next + more);
            multiply(nodes.worlds[nodes.parents[node] & ~has_children], locals, index + more,
                     nodes.worlds[node]);
        }
    }
}

/// If fewer nodes than this are dirty, computing all of a block's local matrices is not worthwhile.
constexpr int worth_the_block = 8;

}  // namespace

std::int64_t target() {
    return HWY_TARGET;
}

void sweep(const Nodes& arrays, std::uint32_t first, std::uint32_t end) {
    const Nodes nodes = arrays;
    const auto parent_of = [&nodes](std::uint32_t node) {
        return nodes.parents[node] & ~has_children;
    };
    Locals locals;
    for (std::uint32_t start = first - (first % block_size); start < end; start += block_size) {
        std::uint64_t dirty = nodes.marks_are_spread ? dirty_bits(nodes.marks + start)
                                                     : spread_marks(nodes, std::max(start, first));
        const bool many = std::popcount(dirty) >= worth_the_block;
        if (~dirty == 0) {
            make_locals(nodes, start, locals);
            multiply_all(nodes, start, locals);
            continue;
        }
        if (many) {
            make_locals(nodes, start, locals);
        }
        for (; dirty != 0; dirty &= dirty - 1) {
            const auto index = static_cast<std::uint32_t>(std::countr_zero(dirty));
            const std::uint32_t node = start + index;
            const Affine& parent = nodes.worlds[parent_of(node)];
            if (many) {
                TROUPE_PREFETCH_TO_WRITE(nodes.worlds + node + block_size);
                TROUPE_PREFETCH(nodes.positions + node + block_size);
                TROUPE_PREFETCH(nodes.rotations + node + block_size);
                multiply(parent, locals, index, nodes.worlds[node]);
            } else {
                nodes.worlds[node] =
                    parent * to_affine(nodes.positions[node], nodes.rotations[node],
                                       nodes.scales[node / block_size][node % block_size]);
            }
        }
    }
}

}  // namespace troupe::spatial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::spatial {

HWY_EXPORT(sweep);
HWY_EXPORT(target);

std::int64_t sweep_target() {
    return HWY_DYNAMIC_DISPATCH(target)();
}

void sweep_nodes(const Nodes& nodes, std::uint32_t first, std::uint32_t end) {
    HWY_DYNAMIC_DISPATCH(sweep)(nodes, first, end);
}

}  // namespace troupe::spatial
#endif
