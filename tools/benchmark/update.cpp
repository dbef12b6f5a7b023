// position += velocity * dt, for objects of eight types that were made in random order.

#include "particles.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"

namespace troupe::benchmark {
namespace {

template <std::size_t Type>
class Mover : public Behaviour {
public:
    Particle particle;

    static void describe(BehaviourType<Mover>& type) { type.name("Mover" + std::to_string(Type)); }

    void update(float dt) override { particle.move<Type>(dt); }
};

Registry movers() {
    Registry registry;
    for_each_type([&]<std::size_t Type>() { registry.add<Mover<Type>>(); });
    return registry;
}

class InTroupe : public Subject {
public:
    InTroupe(std::size_t count, History history) : particles_(count) {
        std::vector<Actor> actors(count);
        const auto spawn = [&]<std::size_t Type>(std::size_t index, Particle particle) {
            actors[index] = world_.spawn<Mover<Type>>();
            particles_[index] = &actors[index].get<Mover<Type>>()->particle;
            *particles_[index] = particle;
        };
        std::size_t made = 0;
        make_particles(count, [&]<std::size_t Type>(const Particle& particle) {
            spawn.template operator()<Type>(made++, particle);
        });
        const auto replace = [&]<std::size_t Type>(std::size_t index) {
            const Particle particle = *particles_[index];
            actors[index].destroy();
            spawn.template operator()<Type>(index, particle);
        };
        if (history == History::half_replaced) {
            replace_half(count, replace, [this] { world_.step(); });
        }
    }

    void run(unsigned /*pass*/) override { world_.step(); }

    double checksum() override {
        double sum = 0;
        for (const Particle* particle : particles_) {
            sum += particle->sum();
        }
        return sum;
    }

private:
    World world_{movers(), on_threads(1)};
    std::vector<Particle*> particles_;
};

struct Object {
    Particle particle;

    virtual ~Object() = default;
    virtual void update(float dt) = 0;
};

template <std::size_t Type>
struct MovingObject : Object {
    void update(float dt) override { particle.move<Type>(dt); }
};

class InObjects : public Subject {
public:
    explicit InObjects(std::size_t count) {
        make_particles(count, [&]<std::size_t Type>(const Particle& particle) {
            objects_.push_back(std::make_unique<MovingObject<Type>>());
            objects_.back()->particle = particle;
        });
    }

    void run(unsigned /*pass*/) override {
        for (const auto& object : objects_) {
            object->update(step_length);
        }
    }

    double checksum() override {
        double sum = 0;
        for (const auto& object : objects_) {
            sum += object->particle.sum();
        }
        return sum;
    }

private:
    std::vector<std::unique_ptr<Object>> objects_;
};

class InArrays : public Subject {
public:
    explicit InArrays(std::size_t count) {
        make_particles(count, [&]<std::size_t Type>(const Particle& particle) {
            arrays_[Type].push_back(particle);
        });
    }

    void run(unsigned /*pass*/) override {
        for_each_type([&]<std::size_t Type>() {
            for (Particle& particle : arrays_[Type]) {
                particle.move<Type>(step_length);
            }
        });
    }

    double checksum() override {
        double sum = 0;
        for (const std::vector<Particle>& array : arrays_) {
            for (const Particle& particle : array) {
                sum += particle.sum();
            }
        }
        return sum;
    }

private:
    std::array<std::vector<Particle>, type_count> arrays_;
};

}  // namespace

Workload update() {
    return {.name = "update",
            .item = "update",
            .entrants = {{"troupe", make<InTroupe, History::fresh>},
                         {"virtual", make<InObjects>, 5},
                         {"entt", entt_peer().update, 0.95},
                         {"limit", make<InArrays>, 1 / 1.5}},
            .tolerance = 1e-9,
            .passes = 10};
}

Workload update_replaced() {
    return {.name = "update_replaced",
            .item = "update",
            .entrants = {{"troupe", make<InTroupe, History::half_replaced>},
                         {"entt", entt_peer().update_replaced, 0.95}},
            .tolerance = 1e-9,
            .passes = 10};
}

}  // namespace troupe::benchmark
