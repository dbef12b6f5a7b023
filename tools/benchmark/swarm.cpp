// One step of a flock that is spread over lanes, much as in scenes/swarm.json.

#include "workload.hpp"

#include <troupe/behaviours/flock.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/proximity.hpp>

#include <array>
#include <cmath>

namespace troupe::benchmark {
namespace {

std::size_t birds_of(std::size_t actors) {
    return (actors + 1) / 2;
}

template <unsigned Threads>
class Swarm : public Subject {
public:
    explicit Swarm(std::size_t actors) {
        const std::size_t birds = birds_of(actors);
        constexpr std::array lanes{"north", "east", "south", "west"};
        const glm::vec3 range =
            glm::vec3{110, 22, 110} * std::cbrt(static_cast<float>(birds) / 50'000);
        world_.subsystem<Proximity>().set_cell_size(5);
        Random& random = world_.random();
        for (std::size_t bird = 0; bird < birds; ++bird) {
            const glm::vec3 place{random.uniform(-1), random.uniform(-1), random.uniform(-1)};
            const Actor actor = world_.spawn<Flock>(
                {.position = place * range * 0.6F, .lane = lanes.at(bird % lanes.size())});
            Flock& flock = *actor.get<Flock>();
            flock.speed = 12;
            flock.radius = 2.5F;
            flock.steer_every = 15;
            flock.range = range;
        }
    }

    void run(unsigned /*pass*/) override { world_.step(); }
    /// As much of the hash as a double holds exactly.
    double checksum() override { return static_cast<double>(world_.hash() >> 11U); }

private:
    World world_{Registry{}.add<Flock>(), {.threads = Threads, .on_error = OnError::rethrow}};
};

}  // namespace

Workload swarm() {
    return {.name = "swarm",
            .item = "bird and step, on two threads",
            .entrants = {{"troupe", make<Swarm<2>>}, {"one_thread", make<Swarm<1>>}},
            .items = birds_of};
}

}  // namespace troupe::benchmark
