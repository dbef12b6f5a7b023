#pragma once

// Meets all of an island's rows at once. Relaxation passes a load on by one body in a round, and by
// far less from a light body to a heavy one, so alone it lets a tall stack sway until it falls.
//
// The rows are taken as stiff dampers whose impulses have limits, so many may say the same thing.
// Given which of them are at a limit, the changes of velocity follow from one sparse linear system.
// Newton's method, with a search along each step, finds which those are. It takes few steps when
// the dampers are soft, so where the first guess is wrong it starts with soft ones and stiffens
// them.

#include "dynamics/rows.hpp"
#include "dynamics/skyline.hpp"

namespace troupe::physics {

class DirectSolver {
public:
    /// For each island, before `improve`. `budget` is how many multiplications it may spend on it.
    void begin(double budget);
    /// Changes nothing if it finds nothing better within its budget.
    void improve(Rows& system);

private:
    /// A row's impulse, and the speed that it then lacks.
    struct Point {
        double impulse = 0;
        double lacking = 0;
    };
    struct Guess {
        /// Its limits, with those of friction as the loads now are.
        double least = 0;
        double most = 0;
        /// As the rows stand; where the search has got to; and where its next step would end.
        Point start{};
        Point reached{};
        Point next{};
        /// The impulse that it adds for a unit of speed that it lacks.
        double weight = 0;
        /// If not, it is held at the impulse of `next`.
        bool is_free = false;
    };

    void order_masses(const Rows& system);
    /// False if it has not got there in so many steps, and has changed nothing.
    bool solve(Rows& system, double stiffness, int most_steps);
    void start(const Rows& system, const Block& block);
    [[nodiscard]] bool find_next(const Rows& system);
    void add_block(const Rows& system, const Block& block);
    [[nodiscard]] Velocity change_of(std::uint32_t mass) const;
    /// As an energy.
    [[nodiscard]] double error_of_next(const Rows& system) const;
    void go_toward_next(const Rows& system);

    double stiffness_ = 0;
    double budget_ = 0;
    /// Of one try. It is 0 until the masses have been ordered.
    double cost_ = 0;
    /// For each mass that yields, the first of its six unknowns.
    std::vector<std::size_t> places_;
    std::vector<std::size_t> firsts_;
    std::vector<Guess> guesses_;
    Skyline matrix_;
    std::vector<double> side_;

    /// Scratch, for the ordering.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;
    std::vector<std::uint32_t> queue_;
};

}  // namespace troupe::physics
