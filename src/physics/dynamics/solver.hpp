#pragma once

// Finds the impulses of one island's contacts and joints, starting from those of the last step. It
// relaxes the rows until a round changes next to nothing, and where that is slow it solves them
// directly.
//
// It does so twice. First it finds how the bodies move in this step, which closes gaps and mends
// overlaps. Then it finds the velocities that they keep, which have the bounces and none of that.

#include "dynamics/constraint.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/relaxation.hpp"

namespace troupe::physics {

/// Bodies that touch or are tied, in an order that does not depend on the past.
struct Island {
    std::span<Collider* const> bodies;
    std::span<Constraint* const> ties;
};

class Solver {
public:
    /// Sets each body's motion and velocities. `pull` is what gravity adds to a velocity in a step.
    void solve(const Island& island, const Vec& pull, double dt, int iterations);

private:
    void add_rows(const Island& island);
    void begin_block(const Collider* a, const Collider* b);
    /// To the last block.
    Row& add_row(const Vec& linear, const std::array<Vec, 2>& angular, double impulse);
    void add_tie(const Constraint& tie);
    void add_patch(const Collider& body, ContactPatch& patch);
    void add_friction(const ContactPatch& patch, double size);
    [[nodiscard]] double bounce_speed(const Collider& body, const ContactPatch& patch,
                                      const ContactPoint& point, double speed) const;

    void warm_start();
    /// False if it gave up with the rows still far from met.
    bool meet_rows(int iterations, double tolerance);
    /// False if the rows ask for the same speeds as before.
    bool aim_at_final_speeds();
    /// The energy that the joints have added by holding together, which should be none.
    [[nodiscard]] double work_of_mending(const Island& island) const;
    /// Takes that out of the velocities again.
    void give_back(const Island& island, double work, int iterations, double tolerance);
    void keep_impulses(const Island& island, double share);

    Vec pull_{0};
    double dt_ = 0;
    double total_mass_ = 0;
    std::uint32_t first_index_ = 0;
    /// The blocks of the ties come first, and then those of `patches_`.
    Rows system_;
    std::vector<ContactPatch*> patches_;
    /// For each contact point in turn, the speed at which it leaves if it is struck.
    std::vector<double> bounces_;
    /// For each row of a tie, its speed as the step began.
    std::vector<double> speeds_before_;
    std::vector<Mass> mended_;
    Relaxation relaxation_;
    DirectSolver direct_;
};

}  // namespace troupe::physics
