// Times the whole life of many shapes, bodies or joints, from creation to destruction. With
// --growth, these workloads show that each object costs about the same however many there are.

#include "stage.hpp"
#include "workload.hpp"

#include <troupe/behaviours/joint.hpp>
#include <troupe/physics/physics.hpp>

namespace troupe::benchmark {
namespace {

enum class Thing : std::uint8_t { shape, body, joint };

template <Thing Kind>
std::size_t count_of(std::size_t actors) {
    return ((actors * 3) / (Kind == Thing::shape ? 10 : 100)) + 1;
}

/// The objects are created along a line, which is the worst order for a bounding volume tree.
template <Thing Kind>
class Lifetime : public Subject {
public:
    explicit Lifetime(std::size_t actors) : things_(count_of<Kind>(actors)) {}

    void run(unsigned /*pass*/) override {
        for (std::size_t index = 0; index < things_.size(); ++index) {
            const glm::vec3 place{static_cast<float>(index) / 4, 0, 0};
            things_[index] = world_.spawn<Shape>({.position = place});
            things_[index].template get<Shape>()->set_settings({.size = glm::vec3{0.2F}});
            if constexpr (Kind != Thing::shape) {
                things_[index].template add<Body>().set_angular_velocity({0, 1, 0});
            }
            if constexpr (Kind == Thing::joint) {
                things_[index].template add<Joint>().set_settings({.kind = JointKind::hinge});
            }
        }
        for (int step = 0; step < (Kind == Thing::shape ? 1 : 10); ++step) {
            world_.step();
        }
        found_ += world_.subsystem<Physics>().cast({{0, 9, 0}, {0, -1, 0}, 99}) ? 1 : 0;
        for (const Actor thing : things_) {
            thing.destroy();
        }
        world_.step();
    }

    double checksum() override { return found_; }

private:
    World world_{Registry{}.add<Body, Joint>(), on_threads(1)};
    std::vector<Actor> things_;
    double found_ = 0;
};

template <Thing Kind>
Workload lifetimes(const char* name, const char* item) {
    return {.name = name,
            .item = item,
            .entrants = {{"troupe", make<Lifetime<Kind>>}},
            .passes = 2,
            .items = count_of<Kind>};
}

}  // namespace

std::vector<Workload> physics_lifetimes() {
    return {
        lifetimes<Thing::shape>("shape_life", "static shape made and destroyed"),
        lifetimes<Thing::body>("body_life", "body made, stepped ten times and destroyed"),
        lifetimes<Thing::joint>("joint_life", "hinged body made, stepped ten times and destroyed")};
}

}  // namespace troupe::benchmark
