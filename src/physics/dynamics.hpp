#pragma once

#include "collider.hpp"

#include <btBulletDynamicsCommon.h>

namespace troupe::physics {

/// What a `btDiscreteDynamicsWorld` is made from, which must be made before it and outlast it.
struct DynamicsParts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

/// Bullet's world, with our rules for which things meet and how they bounce. It sets none of
/// Bullet's globals, so a program's own use of Bullet is left alone.
class Dynamics final : public DynamicsParts,
                       private btOverlapFilterCallback,
                       public btDiscreteDynamicsWorld {
public:
    Dynamics();

    void enter(Collider& collider);
    /// Also wakes what it was near.
    void leave(Collider& collider);
    void wake_around(const Collider& collider);
    /// A step leaves a body's bounds where it was expected to go, which a blow may have changed.
    void refresh_bounds();

    /// Some body has a bounce, so each step must look at every contact for it.
    bool bouncy = false;

private:
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
    void solveConstraints(btContactSolverInfo& info) override;
};

}  // namespace troupe::physics
