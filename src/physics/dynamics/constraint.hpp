#pragma once

// Joints and tyres are both rows for the solver.

#include "shapes/collider.hpp"

namespace troupe::physics {

/// One way in which the first body can move against the second.
struct Freedom {
    /// In the world's space, of unit length.
    btVector3 axis{1, 0, 0};
    /// Where it travels along the axis. With none, it turns about it.
    std::optional<btVector3> point{};
};

/// Holds two bodies together for one step, by the rows that it is given.
class Constraint {
public:
    /// Asks for a speed of the first body against the second, by an impulse between two limits.
    struct Row {
        Vec linear{0};
        Vec first_angular{0};
        Vec second_angular{0};
        double speed = 0;
        double least = 0;
        double most = 0;
        /// The part of `speed` that is only there to keep the two in place.
        double mending = 0;
        /// It locks, or is a limit that has been passed.
        bool holds = false;
    };

    /// With no second collider, the first is tied to the world. `impulses` are where the solver
    /// starts from, and it leaves its own there.
    Constraint(Collider& first, Collider* second, bool collide,
               std::vector<float>* impulses = nullptr);

    void wake() const;
    [[nodiscard]] float speed(const Freedom& freedom) const;

    /// Rows see a point of a turning body go straight. From here on, those that travel make up for
    /// the curve on which `point` goes, as the two spin about `axis`, so that a fast hinge holds
    /// together.
    void follow_curve(const btVector3& point, const btVector3& axis, float dt);

    /// Brings it to that speed, with an impulse of no more than `most` either way.
    void drive(const Freedom& freedom, float speed, float most);
    void push(const Freedom& freedom, float impulse);
    /// Keeps it, which is now `at`, between two places. Either may be infinite.
    void limit(const Freedom& freedom, float at, float least, float most, float dt);
    /// The impulse of a spring, softened where the step is too long for it to be stable.
    [[nodiscard]] float spring(const Freedom& freedom, float stretch, float stiffness,
                               float damping, float dt) const;

    /// For the solver, once all are given. Rows that travel stay as they are unless they
    /// `are_rigid`.
    void decouple(bool are_rigid);
    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    /// The impulse from which a row starts.
    [[nodiscard]] double warm_impulse(std::size_t row) const;
    /// The inertia that an end lacks to be steady under this tie's load.
    [[nodiscard]] std::optional<glm::dmat3> lacking_inertia(const Collider& end, double dt) const;

    std::array<Collider*, 2> ends;
    bool collide;
    std::vector<float>* impulses;

private:
    [[nodiscard]] Row row_for(const Freedom& freedom) const;
    /// The speed along one row that a unit of impulse along another gives.
    [[nodiscard]] double yield(const Row& a, const Row& b) const;
    void add(const Freedom& freedom, double speed, double least, double most, bool holds = false);

    double inverse_masses_ = 0;
    std::array<glm::dmat3, 2> inverse_inertias_{glm::dmat3{0}, glm::dmat3{0}};
    /// Where its rows that travel act.
    std::optional<Vec> anchor_;
    /// The velocity that the curve adds.
    Vec curve_{0};
    std::vector<Row> rows_;
};

}  // namespace troupe::physics
