#pragma once

#include <span>
#include <vector>

namespace troupe::physics {

/// A symmetric, positive definite matrix that stores each row from its first non-zero entry to the
/// diagonal. Cholesky factorisation fills in nothing outside that profile.
class Skyline {
public:
    /// Zeroes the matrix. `firsts` has the first stored column of each row.
    void reset(std::span<const std::size_t> firsts);
    /// A row's entries, indexed by column. Only the stored columns may be accessed.
    [[nodiscard]] double* row(std::size_t index) { return entries_.data() + origins_[index]; }
    /// Replaces the right-hand side with the solution, and overwrites the matrix. Returns false if
    /// the matrix is singular.
    [[nodiscard]] bool solve(std::span<double> side);

private:
    std::span<const std::size_t> firsts_;
    /// Where column 0 of each row would be.
    std::vector<std::size_t> origins_;
    std::vector<double> entries_;
};

}  // namespace troupe::physics
