// One step of a flock, much as in scenes/swarm.json: in four lanes, or in one.

#include "stage.hpp"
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

enum class Lanes : std::uint8_t { one, four };

class Swarm : public Subject {
public:
    Swarm(std::size_t actors, unsigned threads, Lanes spread)
        : world_{Registry{}.add<Flock>(), on_threads(threads)} {
        const std::size_t birds = birds_of(actors);
        constexpr std::array lanes{"north", "east", "south", "west"};
        const glm::vec3 range =
            glm::vec3{110, 22, 110} * std::cbrt(static_cast<float>(birds) / 50'000);
        world_.subsystem<Proximity>().set_cell_size(5);
        Random& random = world_.random();
        for (std::size_t bird = 0; bird < birds; ++bird) {
            const glm::vec3 place{random.uniform(-1), random.uniform(-1), random.uniform(-1)};
            const Actor actor = world_.spawn<Flock>(
                {.position = place * range * 0.6F,
                 .lane = spread == Lanes::one ? "" : lanes.at(bird % lanes.size())});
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
    World world_;
};

}  // namespace

Workload swarm() {
    return {.name = "swarm",
            .item = "bird and step, on two threads",
            .entrants = {{"troupe", make<Swarm, 2U, Lanes::four>},
                         {"one_thread", make<Swarm, 1U, Lanes::four>}},
            .items = birds_of};
}

Workload update_parallel() {
    return {.name = "update_parallel",
            .item = "bird and step, on two threads",
            .entrants = {{"troupe", make<Swarm, 2U, Lanes::one>},
                         {"one_thread", make<Swarm, 1U, Lanes::one>, 1.7},
                         {"all_cores", make<Swarm, 0U, Lanes::one>}},
            .items = birds_of};
}

}  // namespace troupe::benchmark
