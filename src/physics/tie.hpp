#pragma once

// Joints and tyres are both rows for Bullet's solver. Its ready-made constraints have no spring
// between two points, differ in their signs, and stop at a limit only after passing it.

#include "dynamics.hpp"

namespace troupe::physics {

/// One way in which the first body can move against the second.
struct Freedom {
    /// In the world's space, of unit length.
    btVector3 axis{1, 0, 0};
    /// Where it travels along the axis. With none, it turns about it.
    std::optional<btVector3> point{};
};

/// Holds two bodies in Bullet's world together, by the rows that it was given since `clear`. It
/// must be destroyed before either leaves.
class Tie final : private btTypedConstraint {
public:
    Tie(Dynamics& dynamics, btRigidBody& first, btRigidBody& second, bool collide);
    Tie(const Tie&) = delete;
    Tie& operator=(const Tie&) = delete;
    ~Tie() override;

    using btTypedConstraint::operator new;
    using btTypedConstraint::operator delete;

    void clear() { rows_.clear(); }
    void wake();
    [[nodiscard]] float speed(const Freedom& freedom) const;

    /// Brings it to that speed, with an impulse of no more than `most` either way.
    void drive(const Freedom& freedom, float speed, float most);
    void push(const Freedom& freedom, float impulse);
    /// Keeps it, which is now `at`, between two places. Either may be infinite.
    void limit(const Freedom& freedom, float at, float least, float most, float dt);
    /// The impulse of a spring, softened where the step is too long for it to be stable.
    [[nodiscard]] float spring(const Freedom& freedom, float stretch, float stiffness,
                               float damping, float dt) const;

private:
    struct Row {
        btVector3 linear{0, 0, 0};
        btVector3 first_angular{0, 0, 0};
        btVector3 second_angular{0, 0, 0};
        float speed = 0;
        float least = 0;
        float most = 0;
    };

    [[nodiscard]] Row row_for(const Freedom& freedom) const;
    /// The speed along one row that a unit of impulse along another gives.
    [[nodiscard]] float yield(const Row& a, const Row& b) const;
    void decouple();
    void add(const Freedom& freedom, float speed, float least, float most);

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;
    void setParam(int /*name*/, btScalar /*value*/, int /*axis*/) override {}
    [[nodiscard]] btScalar getParam(int /*name*/, int /*axis*/) const override { return 0; }

    Dynamics& dynamics_;
    std::vector<Row> rows_;
};

}  // namespace troupe::physics
