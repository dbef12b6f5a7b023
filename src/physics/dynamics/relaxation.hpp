#pragma once

// Solves the rows one at a time, in repeated rounds (projected Gauss-Seidel). After each round the
// impulses are extrapolated in the direction that they have been moving, which is the nonsmooth
// nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben.

#include "dynamics/rows.hpp"

namespace troupe::physics {

class Relaxation {
public:
    /// Stops early once the energy of a round's changes is below `tolerance`. Returns that energy
    /// for the last round.
    double run(Rows& system, int rounds, double tolerance);

private:
    void solve_block(Rows& system, const Block& block);
    void extrapolate(Rows& system, double share);

    /// For each row: its change in this round, and its search direction.
    std::vector<double> changes_;
    std::vector<double> directions_;
    /// For each mass: its velocity at the start of the round, and its search direction.
    std::vector<Velocity> before_;
    std::vector<Velocity> mass_directions_;
};

}  // namespace troupe::physics
