#include "dynamics/skyline.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::physics {

void Skyline::reset(std::span<const std::size_t> firsts) {
    firsts_ = firsts;
    origins_.clear();
    std::size_t count = 0;
    for (std::size_t index = 0; index < firsts.size(); ++index) {
        origins_.push_back(count - firsts[index]);
        count += index - firsts[index] + 1;
    }
    entries_.assign(count, 0);
}

// The Cholesky factor overwrites the matrix. Its diagonal entries are stored as reciprocals.
bool Skyline::solve(std::span<double> side) {
    const auto less_products = [](double sum, const double* a, const double* b, std::size_t from,
                                  std::size_t to) {
        for (; from < to; ++from) {
            sum -= a[from] * b[from];
        }
        return sum;
    };
    for (std::size_t index = 0; index < side.size(); ++index) {
        double* own = row(index);
        const std::size_t first = firsts_[index];
        for (std::size_t column = first; column < index; ++column) {
            const double* above = row(column);
            own[column] = above[column] * less_products(own[column], own, above,
                                                        std::max(first, firsts_[column]), column);
        }
        const double pivot = less_products(own[index], own, own, first, index);
        if (!(pivot > 0)) {
            return false;
        }
        own[index] = 1 / std::sqrt(pivot);
        side[index] = own[index] * less_products(side[index], own, side.data(), first, index);
    }
    for (std::size_t index = side.size(); index-- > 0;) {
        const double* own = row(index);
        side[index] *= own[index];
        for (std::size_t column = firsts_[index]; column < index; ++column) {
            side[column] -= own[column] * side[index];
        }
    }
    return true;
}

}  // namespace troupe::physics
