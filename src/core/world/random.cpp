// xoshiro256**, seeded through SplitMix64.

#include <troupe/core/error.hpp>
#include <troupe/core/random.hpp>

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace troupe {

Random::Random(std::uint64_t seed) {
    for (std::uint64_t& word : state_) {
        seed += 0x9E3779B97F4A7C15ULL;
        word = (seed ^ (seed >> 30U)) * 0xBF58476D1CE4E5B9ULL;
        word = (word ^ (word >> 27U)) * 0x94D049BB133111EBULL;
        word ^= word >> 31U;
    }
}

Random::result_type Random::operator()() {
    const std::uint64_t result = std::rotl(state_[1] * 5, 7) * 9;
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
}

float Random::uniform(float low, float high) {
    const double fraction = static_cast<double>((*this)() >> 40U) * 0x1p-24;
    const auto drawn = static_cast<float>(low + ((static_cast<double>(high) - low) * fraction));
    // Rounding can reach `high`.
    return drawn == high ? std::nextafter(high, low) : drawn;
}

std::int64_t Random::integer(std::int64_t low, std::int64_t high) {
    if (low > high) {
        throw Error{
            fmt::format("there is no integer from {} to {}; put the lower first", low, high)};
    }
    const std::uint64_t count =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    std::uint64_t drawn = (*this)();
    if (count != 0) {
        // The lowest 2^64 mod count draws would favour the start of the range.
        while (drawn < (0 - count) % count) {
            drawn = (*this)();
        }
        drawn %= count;
    }
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + drawn);
}

}  // namespace troupe
