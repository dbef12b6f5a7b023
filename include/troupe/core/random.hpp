#pragma once

#include <troupe/core/compiler.hpp>

#include <array>
#include <cstdint>

namespace troupe {

namespace detail {
struct Access;
}

/// A seeded stream of random numbers that is the same on every platform. Behaviours should use
/// `world().random()`, which is saved and replayed. The class also works with <random>.
class TROUPE_API Random {
public:
    using result_type = std::uint64_t;

    explicit Random(std::uint64_t seed = 0);

    /// From `low` up to, but not including, `high`.
    float uniform(float low = 0, float high = 1);
    /// From `low` to `high`, both included.
    std::int64_t integer(std::int64_t low, std::int64_t high);

    result_type operator()();
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

private:
    friend detail::Access;
    std::array<std::uint64_t, 4> state_{};
};

}  // namespace troupe
