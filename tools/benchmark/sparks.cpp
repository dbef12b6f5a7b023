// Times a step and a draw list of fountains, with particles and with an actor for each spark. A
// spark lives for a second, so a sixtieth of them are replaced in each step.

#include "sparks.hpp"

#include "stage.hpp"

#include <troupe/behaviours/particles.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/visuals/visuals.hpp>

#include <deque>

namespace troupe::benchmark {
namespace {

constexpr std::size_t fountain_count = 100;
constexpr std::size_t steps_of_life = 60;
constexpr float spark_speed = 8;
constexpr glm::vec3 spark_gravity{0, -9.8F, 0};

glm::vec3 fountain_at(std::size_t index) {
    return glm::vec3{index % 10, 0, index / 10 % 10} * 4.0F;
}

class AsParticles final : public Fountains {
public:
    explicit AsParticles(std::size_t particles) {
        for (std::size_t index = 0; index < fountain_count; ++index) {
            world_.spawn<particles::Particles>({.position = fountain_at(index)}, [&](Actor actor) {
                auto& fountain = *actor.get<particles::Particles>();
                const std::size_t share = (particles + index) / fountain_count;
                fountain.rate = static_cast<float>(share);
                fountain.prewarm = true;
                fountain.variation = 0;
                fountain.speed = spark_speed;
                fountain.gravity = spark_gravity;
                fountain.drag = 0.5F;
                fountain.colors = {{1, 1, 0.5F}, {1, 0.2F, 0}};
                fountain.additive = index % 2 == 0;
            });
        }
        advance();
    }

    const DrawList& advance() override {
        world_.step();
        return world_.subsystem<Visuals>().draw_list();
    }

private:
    World world_{Registry{}.add<particles::Particles>(), on_threads(1)};
};

class Spark : public Behaviour {
public:
    glm::vec3 velocity{0};

    static void describe(BehaviourType<Spark>& type) {
        type.name("Spark").needs<Visual>().property("velocity", &Spark::velocity);
    }

    void update(float dt) override {
        Hierarchy& place = *actor().get<Hierarchy>();
        velocity += spark_gravity * dt;
        place.set_position(place.position() + (velocity * dt));
    }
};

class AsActors final : public Fountains {
public:
    explicit AsActors(std::size_t count) : count_{count} {
        for (std::size_t step = 0; step < steps_of_life; ++step) {
            advance();
        }
    }

    const DrawList& advance() override {
        for (++steps_; born_ < count_ * steps_ / steps_of_life; ++born_) {
            if (sparks_.size() == count_) {
                sparks_.front().destroy();
                sparks_.pop_front();
            }
            Random& random = world_.random();
            sparks_.push_back(world_.spawn<Spark>({.position = fountain_at(born_)}));
            sparks_.back().get<Hierarchy>()->set_scale(glm::vec3{0.1F});
            sparks_.back().get<Spark>()->velocity =
                glm::vec3{random.uniform(-0.3F, 0.3F), 1, random.uniform(-0.3F, 0.3F)} *
                spark_speed;
        }
        world_.step();
        return world_.subsystem<Visuals>().draw_list();
    }

private:
    World world_{Registry{}.add<Spark>(), on_threads(1)};
    std::size_t count_;
    std::size_t steps_ = 0;
    std::size_t born_ = 0;
    std::deque<Actor> sparks_;
};

class Frames : public Subject {
public:
    Frames(std::size_t sparks, std::unique_ptr<Fountains> (*make)(std::size_t))
        : fountains_{make(sparks)} {}

    void run(unsigned /*pass*/) override { list_ = &fountains_->advance(); }

    double checksum() override {
        std::size_t count = list_->batches.empty() ? 0 : list_->batches[0].instances.size();
        for (const DrawParticles& kind : list_->particles) {
            count += living_particles(kind, list_->seconds).size();
        }
        return static_cast<double>(count);
    }

private:
    std::unique_ptr<Fountains> fountains_;
    const DrawList* list_ = nullptr;
};

}  // namespace

std::unique_ptr<Fountains> fountains_of_particles(std::size_t sparks) {
    return std::make_unique<AsParticles>(sparks);
}

std::unique_ptr<Fountains> fountains_of_actors(std::size_t sparks) {
    return std::make_unique<AsActors>(sparks);
}

Workload particles() {
    return {.name = "particles",
            .item = "living particle and frame",
            .entrants = {{"troupe", make<Frames, fountains_of_particles>},
                         {"actors", make<Frames, fountains_of_actors>}},
            .tolerance = 0.02};
}

}  // namespace troupe::benchmark
