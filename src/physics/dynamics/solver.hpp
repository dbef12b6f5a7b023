#pragma once

// Finds the impulses of one island's contacts and joints, warm-starting from the last step. It
// relaxes the rows until a round changes almost nothing, and solves them directly where relaxation
// converges slowly.
//
// There are two passes. The first finds how the bodies move in this step, which closes gaps and
// corrects overlaps. The second finds the velocities that the bodies keep, which include bounces
// but not those corrections.

#include "dynamics/constraint.hpp"
#include "dynamics/direct_solver.hpp"
#include "dynamics/relaxation.hpp"

namespace troupe::physics {

/// Bodies that are linked by contacts or constraints, in an order that does not depend on earlier
/// steps.
struct Island {
    std::span<Collider* const> bodies;
    std::span<Constraint* const> constraints;
};

class Solver {
public:
    /// Sets each body's motion and velocities. `pull` is what gravity adds to a velocity in a step.
    void solve(const Island& island, const Vec& pull, double dt, int iterations);

private:
    void add_rows(const Island& island);
    void begin_block(const Collider* a, const Collider* b);
    /// Appends a row to the last block.
    Row& add_row(const Vec& linear, const std::array<Vec, 2>& angular, double impulse);
    void add_constraint(const Constraint& constraint);
    void add_patch(const Collider& body, ContactPatch& patch);
    void add_friction(const ContactPatch& patch, double size);
    [[nodiscard]] double bounce_speed(const Collider& body, const ContactPatch& patch,
                                      const ContactPoint& point, double speed) const;

    void warm_start();
    /// Returns false if it gave up with the rows still far from solved.
    bool solve_rows(int iterations, double tolerance);
    /// Returns false if no row's target speed changed.
    bool aim_at_final_speeds();
    /// The energy that the joints' position correction has added, which should be zero.
    [[nodiscard]] double work_of_correction(const Island& island) const;
    /// Removes that energy from the velocities.
    void remove_correction_energy(const Island& island, double work, int iterations,
                                  double tolerance);
    void keep_impulses(const Island& island, double share);

    Vec pull_{0};
    double dt_ = 0;
    double total_mass_ = 0;
    std::uint32_t first_index_ = 0;
    /// The constraints' blocks come first, and then the blocks of `patches_`.
    Rows system_;
    std::vector<ContactPatch*> patches_;
    /// For each contact point in order, its rebound speed if it is struck.
    std::vector<double> bounces_;
    /// For each constraint row, its speed at the start of the step.
    std::vector<double> speeds_before_;
    std::vector<Mass> corrected_;
    Relaxation relaxation_;
    DirectSolver direct_;
};

}  // namespace troupe::physics
