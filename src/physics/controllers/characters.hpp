#pragma once

#include "controllers/walker.hpp"
#include "simulation/simulation.hpp"

#include <map>

namespace troupe::physics {

/// In metres per second, along each axis.
inline constexpr float fastest_character = 100;

/// Moves each `Character`, in the order of their ids, and keeps its capsule among the colliders.
class Characters {
public:
    explicit Characters(Simulation& simulation) : simulation_{simulation} {}

    void enrol(Actor actor, bool joins);

    void after_sync();
    void before_step(float dt);
    /// Between these two calls, each capsule carries the motion that it made in this step, for
    /// triggers. Bodies see the capsule at rest, since a moving kinematic body shoves any mass
    /// aside.
    void show_paths();
    void hide_paths();

private:
    struct Capsule {
        explicit Capsule(Actor actor) : collider{actor} {}

        Collider collider;
        /// The settings with which the collider was built.
        std::optional<CharacterSettings> settings;
        /// Where it was as this step began.
        Pose start;
    };

    void make(Capsule& capsule, const CharacterSettings& settings);
    void put(Capsule& capsule, glm::vec3 feet);
    /// The bodies that pass through the capsule in this step.
    std::vector<const Collider*> find_passing(const Collider& capsule, Character& character);
    void ride(Character& character, Walker& walker, float dt) const;
    void move(Capsule& capsule, Character& character, float dt);
    static void drift(Character& character, Walker& walker, float dt);
    static void note_ground(Character& character, const Walker& walker);
    void push(const Walker& walker, const btVector3& velocity, float dt) const;

    Simulation& simulation_;
    std::map<std::uint64_t, Capsule> capsules_;
};

}  // namespace troupe::physics
