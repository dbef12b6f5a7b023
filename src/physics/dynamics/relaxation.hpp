#pragma once

// Meets the rows one after another, round and round. After each round the impulses go on some way
// in the direction that they have been taking, which is the nonsmooth nonlinear conjugate gradient
// method of Silcowitz-Hansen, Niebe and Erleben.

#include "dynamics/rows.hpp"

namespace troupe::physics {

class Relaxation {
public:
    /// Stops early once a round's changes have less energy than `tolerance`. Gives the last
    /// round's.
    double run(Rows& system, int rounds, double tolerance);

private:
    void meet(Rows& system, const Block& block);
    void go_on(Rows& system, double share);

    /// For each row: its change in this round, and the way in which the rounds have been taking it.
    std::vector<double> changes_;
    std::vector<double> headings_;
    /// For each mass: its velocity as the round began, and the same for it.
    std::vector<Velocity> before_;
    std::vector<Velocity> mass_headings_;
};

}  // namespace troupe::physics
