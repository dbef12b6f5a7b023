// position += velocity * dt, for objects of eight types that were made in mixed order.

#include "workload.hpp"

#include <troupe/core.hpp>

#include <utility>

namespace troupe::benchmark {
namespace {

constexpr std::size_t type_count = 8;
constexpr float step_length = 1.0F / 60;

struct Particle {
    glm::vec3 position{0};
    glm::vec3 velocity{0};

    static Particle numbered(std::size_t i) { return {.velocity = {1, i % 5, i % 11}}; }

    void move(float dt) { position += velocity * dt; }
    [[nodiscard]] double sum() const { return double{position.x} + position.y + position.z; }
};

template <std::size_t Type>
class Mover : public Behaviour {
public:
    Particle particle;

    static void describe(BehaviourType<Mover>& type) { type.name("Mover" + std::to_string(Type)); }

    void update(float dt) override { particle.move(dt); }
};

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count)
        : InTroupe{count, std::make_index_sequence<type_count>{}} {}

    void run(unsigned /*pass*/) override { world_.step(); }

    double checksum() override {
        double sum = 0;
        for (const Particle* particle : particles_) {
            sum += particle->sum();
        }
        return sum;
    }

private:
    template <std::size_t... Type>
    InTroupe(std::size_t count, std::index_sequence<Type...> /*types*/)
        : world_{Registry{}.add<Mover<Type>...>(), {.threads = 1, .on_error = OnError::rethrow}} {
        const std::array spawners{&InTroupe::spawn<Mover<Type>>...};
        for (std::size_t i = 0; i < count; ++i) {
            particles_.push_back((this->*spawners[i % type_count])());
            *particles_.back() = Particle::numbered(i);
        }
    }

    template <class T>
    Particle* spawn() {
        return &world_.spawn<T>().template get<T>()->particle;
    }

    World world_;
    std::vector<Particle*> particles_;
};

class InArrays : public Subject {
public:
    explicit InArrays(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            particles_.push_back(Particle::numbered(i));
        }
    }

    void run(unsigned /*pass*/) override {
        for (Particle& particle : particles_) {
            particle.move(step_length);
        }
    }

    double checksum() override {
        double sum = 0;
        for (const Particle& particle : particles_) {
            sum += particle.sum();
        }
        return sum;
    }

private:
    std::vector<Particle> particles_;
};

}  // namespace

Workload update() {
    return {"update", "update", {entrant<InTroupe>("troupe"), entrant<InArrays>("array")}};
}

}  // namespace troupe::benchmark
