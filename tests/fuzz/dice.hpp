#pragma once

#include <iterator>
#include <random>

namespace troupe::fuzz {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_{seed} {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    /// From a list that is not empty.
    auto& pick(auto& items) { return items[below(std::size(items))]; }

private:
    std::minstd_rand engine_;
};

}  // namespace troupe::fuzz
