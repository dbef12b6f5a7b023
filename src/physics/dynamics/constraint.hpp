#pragma once

// Joints and tyres both reach the solver as constraint rows.

#include "shapes/collider.hpp"

namespace troupe::physics {

/// One degree of freedom of the first body relative to the second.
struct DegreeOfFreedom {
    /// In the world's space, of unit length.
    btVector3 axis{1, 0, 0};
    /// If set, this point moves along the axis. If not, the body rotates about the axis.
    std::optional<btVector3> point{};
};

/// Holds two bodies together for one step, by the rows that are added to it.
class Constraint {
public:
    /// A target speed of the first body relative to the second, to be reached by a bounded impulse.
    struct Row {
        Vec linear{0};
        Vec first_angular{0};
        Vec second_angular{0};
        double speed = 0;
        double least = 0;
        double most = 0;
        /// The part of `speed` that only corrects position error.
        double correction = 0;
        /// The row is a lock, or a limit that has been exceeded.
        bool holds = false;
        /// The speed by which the row gives way, per unit of impulse.
        double compliance = 0;
    };

    /// If `second` is null, the first collider is constrained to the world. The solver warm-starts
    /// from `impulses`, and stores its result there.
    Constraint(Collider& first, Collider* second, bool collide,
               std::vector<float>* impulses = nullptr);

    void wake() const;
    [[nodiscard]] float speed(const DegreeOfFreedom& freedom) const;

    /// Rows assume that a point on a rotating body moves in a straight line. Linear rows added
    /// after this call compensate for the arc that `point` follows as the bodies spin about `axis`,
    /// so that a fast hinge holds together.
    void follow_curve(const btVector3& point, const btVector3& axis, float dt);

    /// Drives the freedom to `speed`, with an impulse of at most `most` in either direction.
    void drive(const DegreeOfFreedom& freedom, float speed, float most);
    /// Like `drive`, with an impulse that is proportional to the speed that is still lacking.
    void drive_softly(const DegreeOfFreedom& freedom, double speed, double compliance);
    void push(const DegreeOfFreedom& freedom, float impulse);
    /// Keeps the coordinate, which is now `at`, between `least` and `most`. Either may be infinite.
    void limit(const DegreeOfFreedom& freedom, float at, float least, float most, float dt);
    /// The impulse of a spring, softened where the step is too long for it to be stable.
    [[nodiscard]] float spring(const DegreeOfFreedom& freedom, float stretch, float stiffness,
                               float damping, float dt) const;

    /// The solver calls this once all rows are added. Linear locks are used only if `are_rigid`.
    void decouple(bool are_rigid);
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    /// The row's warm-start impulse.
    [[nodiscard]] double warm_impulse(std::size_t row) const;
    /// The extra inertia that `end` needs to be stable under this constraint's load.
    [[nodiscard]] std::optional<glm::dmat3> stabilising_inertia(const Collider& end,
                                                                double dt) const;

    std::array<Collider*, 2> ends;
    bool collide;
    std::vector<float>* impulses;

private:
    [[nodiscard]] Row row_for(const DegreeOfFreedom& freedom) const;
    /// The speed along row `a` that a unit impulse along row `b` causes.
    [[nodiscard]] double inverse_effective_mass(const Row& a, const Row& b) const;
    void add(const DegreeOfFreedom& freedom, double speed, double least, double most,
             bool holds = false);

    double inverse_masses_ = 0;
    std::array<glm::dmat3, 2> inverse_inertias_{glm::dmat3{0}, glm::dmat3{0}};
    /// The point at which the linear rows act.
    std::optional<Vec> anchor_;
    /// The velocity correction from `follow_curve`.
    Vec curve_{0};
    std::vector<Row> rows_;
};

}  // namespace troupe::physics
