#pragma once

// Meets all of an island's rows at once. Relaxation passes a load on by one body in a round, and by
// far less from a light body to a heavy one, so alone it lets a tall stack sway until it falls.
//
// It guesses which rows are free and which are held at a limit. The free ones are taken as very
// stiff dampers, which gives one sparse linear system for the changes of velocity, however many
// rows say the same thing. Rows that then break a limit are held, those that want to leave one are
// freed, and it tries again. The result is taken only if the guess has come right.

#include "rows.hpp"
#include "skyline.hpp"

namespace troupe::physics {

class DirectSolver {
public:
    /// For each island, before `improve`. `budget` is how many multiplications it may spend on it.
    void begin(double budget);
    /// Changes nothing if it finds nothing better within its budget.
    void improve(Rows& system);

private:
    struct Guess {
        bool is_free = false;
        double impulse = 0;
        /// The speed that the row lacks, before and after.
        double lacking = 0;
        double left = 0;
    };

    void order_masses(const Rows& system);
    void guess(const Rows& system, const Block& block);
    [[nodiscard]] bool try_guess(const Rows& system);
    void add_block(const Rows& system, const Block& block);
    [[nodiscard]] Velocity change_of(std::uint32_t mass) const;
    void reset_friction(const Rows& system, const Block& block);
    /// These give whether they have changed the guess.
    bool revise(const Rows& system, const Block& block);
    bool revise_friction(const Rows& system, const Block& block);
    [[nodiscard]] bool is_better(const Rows& system) const;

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
