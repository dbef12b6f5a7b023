#include <troupe/core/error.hpp>
#include <troupe/core/random.hpp>

#include "core/access.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <map>

namespace troupe::test {
namespace {

TEST_CASE("the random stream is xoshiro256**, seeded by SplitMix64") {
    Random random{0};
    CHECK(detail::Access::state(random)[0] == 0xE220A8397B1DCDAFULL);
    detail::Access::state(random) = {1, 2, 3, 4};
    for (const std::uint64_t expected : {11520ULL, 0ULL, 1509978240ULL, 1215971899390074240ULL}) {
        CHECK(random() == expected);
    }
}

TEST_CASE("random integers cover both ends of their range evenly") {
    Random random{1};
    std::map<std::int64_t, int> counts;
    for (int draw = 0; draw < 5000; ++draw) {
        ++counts[random.integer(-2, 2)];
    }
    CHECK(counts.size() == 5);
    for (std::int64_t number = -2; number <= 2; ++number) {
        CHECK(std::abs(counts[number] - 1000) < 120);
    }
}

TEST_CASE("a range of random integers can be one number or all, but not reversed") {
    using Range = std::numeric_limits<std::int64_t>;
    Random random{1};
    CHECK(random.integer(7, 7) == 7);
    const std::int64_t first = random.integer(Range::min(), Range::max());
    CHECK(random.integer(Range::min(), Range::max()) != first);
    CHECK_THROWS_AS(random.integer(2, 1), Error);
}

TEST_CASE("a random float never reaches the top of its range") {
    Random random{1};
    for (int draw = 0; draw < 100; ++draw) {
        CHECK(random.uniform(1, std::nextafter(1.0F, 2.0F)) == 1);
        const float wide = random.uniform(-3e38F, 3e38F);
        CHECK(std::abs(wide) <= 3e38F);
    }
}

}  // namespace
}  // namespace troupe::test
