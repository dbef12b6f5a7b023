#include "dynamics.hpp"

#include "core/pages.hpp"

#include <algorithm>
#include <cstdlib>

namespace troupe::physics {
namespace {

btCollisionObject& object_of(const btBroadphaseProxy& proxy) {
    return *static_cast<btCollisionObject*>(proxy.m_clientObject);
}

struct Waker : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        object_of(*proxy).activate();
        return true;
    }
};

btVector3 velocity_at(const btCollisionObject& object, const btVector3& point) {
    const btRigidBody& rigid = *btRigidBody::upcast(&object);
    return rigid.getVelocityInLocalPoint(point - rigid.getCenterOfMassPosition());
}

/// Bullet multiplies the two bounces, so that nothing would bounce off a plain floor. Where a gap
/// is left, it also takes off the speed that would close it, which is put back here.
float bounce_at(const btPersistentManifold& manifold, const btManifoldPoint& point, float dt) {
    const btCollisionObject& a = *manifold.getBody0();
    const btCollisionObject& b = *manifold.getBody1();
    const float bounce = std::max(a.getRestitution(), b.getRestitution());
    if (bounce == 0 || point.getDistance() <= 0) {
        return bounce;
    }
    const float stride = dt * point.m_normalWorldOnB.dot(velocity_at(b, point.m_positionWorldOnB) -
                                                         velocity_at(a, point.m_positionWorldOnA));
    return stride > point.getDistance() ? bounce + (point.getDistance() / stride) : 0;
}

/// Bullet never looks at what `malloc` gives, so it is given memory that runs out as `new` does.
void* allocate_or_fail(std::size_t bytes) {
    for (;;) {
        if (void* memory = std::malloc(bytes)) {
            return memory;
        }
        detail::out_of_memory();
    }
}

bool install_allocator() noexcept {
    btAlignedAllocSetCustom(allocate_or_fail, nullptr);
    return true;
}

[[maybe_unused]] const bool has_allocator = install_allocator();

}  // namespace

Dynamics::Dynamics() : btDiscreteDynamicsWorld{&dispatcher, &broadphase, &solver, &configuration} {
    getPairCache()->setOverlapFilterCallback(this);
    setForceUpdateAllAabbs(false);
    // With Bullet's 0.85 a stack of ten boxes sways until it falls.
    getSolverInfo().m_warmstartingFactor = 1;
}

void Dynamics::enter(Collider& collider) {
    if (!std::exchange(collider.in_world, true)) {
        addRigidBody(&collider.rigid);
        wake_around(collider);
    }
}

void Dynamics::leave(Collider& collider) {
    if (std::exchange(collider.in_world, false)) {
        wake_around(collider);
        removeRigidBody(&collider.rigid);
    }
}

void Dynamics::wake_around(const Collider& collider) {
    if (const btBroadphaseProxy* proxy = collider.rigid.getBroadphaseHandle();
        proxy != nullptr && collider.role != Role::trigger) {
        Waker waker;
        broadphase.aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, waker);
    }
}

void Dynamics::refresh_bounds() {
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (btRigidBody& rigid = *m_nonStaticRigidBodies[index]; rigid.isActive()) {
            btVector3 low;
            btVector3 high;
            rigid.getAabb(low, high);
            const auto& proxy = *static_cast<btDbvtProxy*>(rigid.getBroadphaseHandle());
            if (!proxy.leaf->volume.Contain(btDbvtVolume::FromMM(low, high))) {
                updateSingleAabb(&rigid);
            }
        }
    }
}

bool Dynamics::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
    const Collider* first = Collider::of(object_of(*a));
    const Collider* second = Collider::of(object_of(*b));
    const auto [lesser, greater] = std::minmax(first->role, second->role);
    const bool may_touch =
        greater == Role::dynamic || (greater == Role::kinematic && lesser == Role::trigger);
    return may_touch && first->layers.meets(second->layers);
}

void Dynamics::solveConstraints(btContactSolverInfo& info) {
    for (int index = 0; bouncy && index < dispatcher.getNumManifolds(); ++index) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (int point = 0; point < manifold.getNumContacts(); ++point) {
            btManifoldPoint& contact = manifold.getContactPoint(point);
            contact.m_combinedRestitution = bounce_at(manifold, contact, info.m_timeStep);
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

}  // namespace troupe::physics
