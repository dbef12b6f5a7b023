// One frame of a game, in the usual tree. A hundredth of the actors die and are replaced. Then each
// reads a sibling behaviour and moves, a tenth send a message, and the transforms propagate.

#include "game.hpp"
#include "payee.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"

namespace troupe::benchmark {

namespace {

struct Motor : Behaviour {
    static void describe(BehaviourType<Motor>& type) {
        type.name("Motor").property("velocity", &Motor::velocity).handles<&Motor::refuel>();
    }

    void refuel(const Pay& pay) { fuel += static_cast<std::uint32_t>(pay.amount + pay.fee); }

    glm::vec3 velocity{0};
    std::uint32_t fuel = 0;
};

struct Pilot : Behaviour {
    static void describe(BehaviourType<Pilot>& type) {
        type.name("Pilot").needs<Hierarchy>().needs<Motor>().state("wait", &Pilot::wait);
    }

    void update(float dt) override {
        const Actor self = actor();
        auto& place = *self.get<Hierarchy>();
        place.set_position(place.position() + self.get<Motor>()->velocity * dt);
        if (--wait == 0) {
            wait = 10;
            self.parent().send(Pay{1, 2});
        }
    }

    std::uint32_t wait = 0;
};

class FrameInTroupe : public Subject {
public:
    explicit FrameInTroupe(std::size_t count) : actors_(count), casualties_{count} {
        for (std::size_t i = 0; i < count; ++i) {
            spawn(i);
        }
    }

    void run(unsigned /*pass*/) override {
        casualties_.each_of_next_frame([this](std::size_t i) {
            actors_[i].destroy();
            spawn(i);
        });
        world_.step();
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            sum += sum_of(i, actors_[i].get<Hierarchy>()->world_matrix()) +
                   (weight_of(i) * actors_[i].get<Motor>()->fuel);
        }
        return sum;
    }

private:
    void spawn(std::size_t i) {
        actors_[i] = world_.spawn<Pilot>({.parent = i == 0 ? Actor{} : actors_[parent_of(i)]});
        actors_[i].get<Motor>()->velocity = velocity_of(i);
        actors_[i].get<Pilot>()->wait = first_wait_of(i);
    }

    World world_{Registry{}.add<Pilot>(), on_threads(1)};
    std::vector<Actor> actors_;
    Casualties casualties_;
};

}  // namespace

Workload game_frame() {
    return {.name = "game_frame",
            .item = "actor and frame",
            .entrants = {{"troupe", make<FrameInTroupe>}, {"entt", entt_peer().game_frame, 1.2}},
            .tolerance = 2e-6,
            .passes = 10};
}

}  // namespace troupe::benchmark
