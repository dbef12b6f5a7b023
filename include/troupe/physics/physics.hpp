#pragma once

// Rigid bodies. They come with the module "physics"; a program links troupe-physics and says
//
//     troupe::add_physics(registry);

#include <troupe/core/describe.hpp>
#include <troupe/core/registry.hpp>

#include <memory>

namespace troupe {

namespace physics {
class Simulation;
struct Touch;
}  // namespace physics

/// Adds the subsystem and its behaviours.
void add_physics(Registry& registry);

/// The subsystem `@physics`. It steps as the physics phase begins.
class Physics final : public Subsystem {
public:
    /// In metres per second squared.
    glm::vec3 gravity{0, -9.81F, 0};
    /// More make stacks and chains stiffer, and the step slower.
    int solver_iterations = 20;

    Physics();
    ~Physics() override;

    static void describe(SubsystemType<Physics>& type);

    void phase(Phase phase, float dt) override;

private:
    friend physics::Simulation;

    void attach();
    [[nodiscard]] std::vector<physics::Touch> touching() const;
    void set_touching(const std::vector<physics::Touch>& pairs);

    std::unique_ptr<physics::Simulation> simulation_;
};

}  // namespace troupe
