// Times one step of stacks of boxes on a floor. Gravity sways, so that no box falls asleep.

#include "stage.hpp"
#include "workload.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/physics/physics.hpp>

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <deque>

namespace troupe::benchmark {
namespace {

constexpr float floor_width = 400;
constexpr unsigned settling_steps = 10;

std::size_t bodies_of(std::size_t actors) {
    return (actors + 49) / 50;
}

glm::vec3 place_of(std::size_t body) {
    constexpr std::size_t high = 5;
    constexpr std::size_t wide = 50;
    const std::size_t stack = body / high;
    return glm::vec3{stack % wide * 2, body % high, stack / wide * 2} + glm::vec3{0, 0.5F, 0};
}

glm::vec3 gravity_in(unsigned pass) {
    return {0.3F * std::sin(static_cast<float>(pass) / 5), -9.81F, 0};
}

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t actors) {
        world_.spawn<Shape>({.position = glm::vec3{0, -0.5F, 0}})
            .get<Shape>()
            ->set_settings({.size = glm::vec3{floor_width, 1, floor_width}});
        for (std::size_t body = 0; body < bodies_of(actors); ++body) {
            boxes_.push_back(world_.spawn<Body>({.position = place_of(body)}));
        }
        for (unsigned step = 0; step < settling_steps; ++step) {
            world_.step();
        }
    }

    void run(unsigned pass) override {
        world_.subsystem<Physics>().gravity = gravity_in(pass);
        world_.step();
    }

    double checksum() override {
        double heights = 0;
        for (const Actor box : boxes_) {
            heights += box.get<Hierarchy>()->world_position().y;
        }
        return heights;
    }

private:
    World world_{Registry{}.add<Body>(), on_threads(1)};
    std::vector<Actor> boxes_;
};

/// Bullet's own step, with the same iteration count and warm-starting factor as Troupe uses.
class InBullet : public Subject {
public:
    explicit InBullet(std::size_t actors) {
        world_.setForceUpdateAllAabbs(false);
        world_.getSolverInfo().m_numIterations = 20;
        world_.getSolverInfo().m_warmstartingFactor = 1;
        add(floor_, 0, {0, -0.5F, 0});
        for (std::size_t body = 0; body < bodies_of(actors); ++body) {
            add(box_, 1, place_of(body)).setActivationState(DISABLE_DEACTIVATION);
        }
        for (unsigned step = 0; step < settling_steps; ++step) {
            InBullet::run(0);
        }
    }

    void run(unsigned pass) override {
        const glm::vec3 gravity = gravity_in(pass);
        world_.setGravity({gravity.x, gravity.y, gravity.z});
        world_.stepSimulation(1.0F / 60, 0);
    }

    double checksum() override {
        double heights = 0;
        for (const btRigidBody& body : bodies_) {
            heights += body.isStaticObject() ? 0 : body.getCenterOfMassPosition().y();
        }
        return heights;
    }

private:
    btRigidBody& add(btBoxShape& shape, float mass, glm::vec3 place) {
        btRigidBody::btRigidBodyConstructionInfo made{mass, nullptr, &shape};
        shape.calculateLocalInertia(mass, made.m_localInertia);
        made.m_startWorldTransform.setOrigin({place.x, place.y, place.z});
        made.m_friction = std::sqrt(0.5F);
        world_.addRigidBody(&bodies_.emplace_back(made));
        return bodies_.back();
    }

    btBoxShape floor_{{floor_width / 2, 0.5F, floor_width / 2}};
    btBoxShape box_{{0.5F, 0.5F, 0.5F}};
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

Workload bodies() {
    return {.name = "bodies",
            .item = "active body and step",
            .entrants = {{"troupe", make<InTroupe>}, {"bullet", make<InBullet>, 1 / 1.25}},
            .tolerance = 0.002,
            .items = bodies_of};
}

}  // namespace troupe::benchmark
