#pragma once

#include <span>
#include <vector>

namespace troupe::physics {

/// A symmetric, positive definite matrix of which each row is kept from its first entry that is not
/// 0 up to the diagonal. Cholesky's method fills in nothing outside of that.
class Skyline {
public:
    /// Makes it all zeros. `firsts` has the first column of each row.
    void reset(std::span<const std::size_t> firsts);
    /// Its entries by their columns. Only those that are kept may be touched.
    [[nodiscard]] double* row(std::size_t index) { return entries_.data() + origins_[index]; }
    /// Replaces the right side with the solution, and uses the matrix up. False if it is singular.
    [[nodiscard]] bool solve(std::span<double> side);

private:
    std::span<const std::size_t> firsts_;
    /// Where column 0 of each row would be.
    std::vector<std::size_t> origins_;
    std::vector<double> entries_;
};

}  // namespace troupe::physics
