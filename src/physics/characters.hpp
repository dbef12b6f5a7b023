#pragma once

#include "simulation.hpp"
#include "walker.hpp"

#include <list>

namespace troupe::physics {

/// Moves each `Character`, in the order of their ids, and keeps its capsule in Bullet's world.
class Characters final : public Extension {
public:
    explicit Characters(Simulation& simulation) : simulation_{simulation} {}

    void enrol(Actor actor, bool joins);

    void after_sync() override;
    void before_step(float dt) override;
    void after_step(float dt) override;

private:
    struct Capsule {
        Capsule(Dynamics& world, Actor actor) : dynamics{world}, collider{actor} {}
        Capsule(const Capsule&) = delete;
        Capsule& operator=(const Capsule&) = delete;
        ~Capsule() { dynamics.leave(collider); }

        Dynamics& dynamics;
        Collider collider;
        /// Those with which it was made.
        std::optional<CharacterSettings> settings;
        /// The bodies that Bullet is to let through it in this step.
        std::vector<const Collider*> passing;
    };

    void make(Capsule& capsule, const CharacterSettings& settings);
    void put(Capsule& capsule, glm::vec3 feet);
    void find_passing(Capsule& capsule, Character& character);
    void ride(const Character& character, Walker& walker) const;
    void move(Capsule& capsule, Character& character, float dt);
    void push(const Walker& walker, const btVector3& velocity, float dt) const;

    Simulation& simulation_;
    std::list<Capsule> capsules_;
};

}  // namespace troupe::physics
