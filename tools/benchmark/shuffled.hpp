#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace troupe::benchmark {

/// The numbers from `first` up to `end`, in a random order that is the same for every subject.
inline std::vector<std::uint32_t> shuffled(std::size_t first, std::size_t end) {
    std::vector<std::uint32_t> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), static_cast<std::uint32_t>(first));
    std::ranges::shuffle(numbers, std::mt19937{7});  // NOLINT(bugprone-random-generator-seed)
    return numbers;
}

}  // namespace troupe::benchmark
