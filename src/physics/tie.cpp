#include "tie.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// The share of an error that a step mends, and the fastest that it does so.
constexpr float mending = 0.4F;
constexpr float fastest_mending = 10;

float mending_speed(float error, float dt) {
    return std::clamp(error * mending / dt, -fastest_mending, fastest_mending);
}

}  // namespace

Tie::Tie(Dynamics& dynamics, btRigidBody& first, btRigidBody& second, bool collide)
    : btTypedConstraint{D6_CONSTRAINT_TYPE, first, second}, dynamics_{dynamics} {
    dynamics.addConstraint(this, !collide);
    if (collide || !first.isInWorld() || !second.isInWorld()) {
        return;
    }
    // Bullet would go on solving the contacts that the two already have.
    btOverlappingPairCache& pairs = *dynamics.getPairCache();
    if (btBroadphasePair* pair =
            pairs.findPair(first.getBroadphaseHandle(), second.getBroadphaseHandle())) {
        pairs.cleanOverlappingPair(*pair, &dynamics.dispatcher);
    }
}

Tie::~Tie() {
    dynamics_.removeConstraint(this);
}

void Tie::wake() {
    m_rbA.activate();
    m_rbB.activate();
}

Tie::Row Tie::row_for(const Freedom& freedom) const {
    if (!freedom.point) {
        return {.first_angular = freedom.axis, .second_angular = freedom.axis};
    }
    return {freedom.axis, (*freedom.point - m_rbA.getCenterOfMassPosition()).cross(freedom.axis),
            (*freedom.point - m_rbB.getCenterOfMassPosition()).cross(freedom.axis)};
}

float Tie::speed(const Freedom& freedom) const {
    const Row row = row_for(freedom);
    return row.linear.dot(m_rbA.getLinearVelocity() - m_rbB.getLinearVelocity()) +
           row.first_angular.dot(m_rbA.getAngularVelocity()) -
           row.second_angular.dot(m_rbB.getAngularVelocity());
}

void Tie::add(const Freedom& freedom, float speed, float least, float most) {
    Row row = row_for(freedom);
    row.speed = speed;
    row.least = least;
    row.most = most;
    if (std::isfinite(speed + row.first_angular.length2() + row.second_angular.length2()) &&
        least <= most) {
        rows_.push_back(row);
    }
}

void Tie::drive(const Freedom& freedom, float speed, float most) {
    add(freedom, speed, -most, most);
}

void Tie::push(const Freedom& freedom, float impulse) {
    if (impulse != 0 && std::isfinite(impulse)) {
        add(freedom, 0, impulse, impulse);
    }
}

void Tie::limit(const Freedom& freedom, float at, float least, float most, float dt) {
    if (least == most) {
        drive(freedom, mending_speed(least - at, dt), SIMD_INFINITY);
        return;
    }
    // Short of a limit, it may go as fast as just reaches it.
    if (std::isfinite(least)) {
        add(freedom, at > least ? (least - at) / dt : mending_speed(least - at, dt), 0,
            SIMD_INFINITY);
    }
    if (std::isfinite(most)) {
        add(freedom, at < most ? (most - at) / dt : mending_speed(most - at, dt), -SIMD_INFINITY,
            0);
    }
}

float Tie::spring(const Freedom& freedom, float stretch, float stiffness, float damping,
                  float dt) const {
    if (stiffness == 0 && damping == 0) {
        return 0;
    }
    const Row row = row_for(freedom);
    // Low enough for a body between several springs, too.
    const float most = 0.4F / (yield(row, row) * dt);
    return -dt * ((std::min(stiffness, most / dt) * stretch) +
                  (std::min(damping, most) * speed(freedom)));
}

float Tie::yield(const Row& a, const Row& b) const {
    return (a.linear.dot(b.linear) * (m_rbA.getInvMass() + m_rbB.getInvMass())) +
           a.first_angular.dot(m_rbA.getInvInertiaTensorWorld() * b.first_angular) +
           a.second_angular.dot(m_rbB.getInvInertiaTensorWorld() * b.second_angular);
}

/// Takes out of each row what the locking rows would undo. The answer is the same, but the solver
/// finds it at once, where a small body on a long arm would need thousands of iterations.
void Tie::decouple() {
    for (const Row& lock : rows_) {
        const bool locks = lock.least == -SIMD_INFINITY && lock.most == SIMD_INFINITY;
        const float own = locks ? yield(lock, lock) : 0;
        for (Row& row : rows_) {
            if (own > SIMD_EPSILON && &row != &lock) {
                const float share = yield(row, lock) / own;
                row.linear -= lock.linear * share;
                row.first_angular -= lock.first_angular * share;
                row.second_angular -= lock.second_angular * share;
                row.speed -= lock.speed * share;
            }
        }
    }
}

void Tie::getInfo1(btConstraintInfo1* info) {
    info->m_numConstraintRows = static_cast<int>(rows_.size());
    info->nub = 0;
}

void Tie::getInfo2(btConstraintInfo2* info) {
    decouple();
    int at = 0;
    for (const Row& row : rows_) {
        for (int axis = 0; axis < 3; ++axis) {
            info->m_J1linearAxis[at + axis] = row.linear[axis];
            info->m_J2linearAxis[at + axis] = -row.linear[axis];
            info->m_J1angularAxis[at + axis] = row.first_angular[axis];
            info->m_J2angularAxis[at + axis] = -row.second_angular[axis];
        }
        info->m_constraintError[at] = row.speed;
        info->m_lowerLimit[at] = row.least;
        info->m_upperLimit[at] = row.most;
        at += info->rowskip;
    }
}

}  // namespace troupe::physics
