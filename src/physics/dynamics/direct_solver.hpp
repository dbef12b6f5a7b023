#pragma once

// Solves all of an island's rows at once. Relaxation passes a load on by one body per round, and
// far more slowly from a light body to a heavy one, so on its own it lets a tall stack sway until
// it falls.
//
// The rows are treated as stiff dampers with bounded impulses, so redundant rows are allowed. Once
// it is known which rows are at a limit, the velocity changes follow from one sparse linear system.
// Newton's method, with a line search, finds that active set. It converges quickly when the dampers
// are soft, so if the first guess is wrong, the solver starts with soft dampers and stiffens them.

#include "dynamics/rows.hpp"
#include "dynamics/skyline.hpp"

namespace troupe::physics {

class DirectSolver {
public:
    /// Call this for each island, before `improve`. `budget` is the number of multiplications that
    /// the island may cost.
    void begin(double budget);
    /// Changes nothing if it finds nothing better within its budget.
    void improve(Rows& system);

private:
    /// A row's impulse, and its residual speed at that impulse.
    struct Point {
        double impulse = 0;
        double residual = 0;
    };
    struct RowState {
        /// The row's limits. Friction limits use the current normal loads.
        double least = 0;
        double most = 0;
        /// The starting values, the search's current values, and the end of the next Newton step.
        Point start{};
        Point reached{};
        Point next{};
        /// The impulse that the row adds per unit of residual speed.
        double weight = 0;
        /// A row that is not free is held at the impulse of `next`.
        bool is_free = false;
    };

    void order_masses(const Rows& system);
    /// Returns false, and changes nothing, if it does not converge within `most_steps`.
    bool solve(Rows& system, double stiffness, int most_steps);
    void start(const Rows& system, const Block& block);
    [[nodiscard]] bool find_next(const Rows& system);
    void add_block(const Rows& system, const Block& block);
    [[nodiscard]] Velocity change_of(std::uint32_t mass) const;
    /// The error is measured as an energy.
    [[nodiscard]] double error_of_next(const Rows& system) const;
    void go_toward_next(const Rows& system);

    double stiffness_ = 0;
    double budget_ = 0;
    /// The cost of one linear solve. It is 0 until the masses have been ordered.
    double cost_ = 0;
    /// For each simulated mass, the index of the first of its six unknowns.
    std::vector<std::size_t> places_;
    std::vector<std::size_t> firsts_;
    std::vector<RowState> states_;
    Skyline matrix_;
    std::vector<double> side_;

    /// Scratch, for the ordering.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;
    std::vector<std::uint32_t> queue_;
};

}  // namespace troupe::physics
