// Queries, spawns and follows: a hive finds the nearest flower, and sends a bee to pick it.
//
//     build/troupe run samples/hive/meadow.json --modules build/samples

#include <troupe/behaviours/follow.hpp>
#include <troupe/troupe.hpp>

namespace {

class Hive : public troupe::Behaviour {
public:
    troupe::Prefab bee;
    float range = 5;

    static void describe(troupe::BehaviourType<Hive>& type) {
        type.name("Hive")
            .doc("Sends one bee at a time to the nearest flower.")
            .needs<troupe::Hierarchy>()
            .needs<troupe::Proximity>()
            .property("bee", &Hive::bee, {.doc = "What it sends"})
            .property("range", &Hive::range, {.doc = "How far it looks, in metres", .min = 0})
            .state("forager", &Hive::forager_)
            .state("picked", &Hive::picked_)
            .listens<&Hive::pick>()
            .listens<&Hive::recall>();
    }

    void update(float /*dt*/) override {
        if (forager_) {
            return;
        }
        const glm::vec3 here = actor().get<troupe::Hierarchy>()->world_position();
        const auto& proximity = world().subsystem<troupe::Proximity>();
        if (const troupe::Actor flower = proximity.nearest(here, range, "flower")) {
            forager_ = world().spawn(bee, {.position = here}, [flower](troupe::Actor made) {
                made.add<troupe::Follow>().target = flower;
            });
            listen<&Hive::pick>(forager_);
            listen<&Hive::recall>(flower);
        }
    }

private:
    void pick(const troupe::Arrived& arrival) {
        arrival.target.destroy();
        ++picked_;
    }

    // The flower has gone, whether the bee picked it or something else did.
    void recall(const troupe::Destroyed& /*flower*/) { forager_.destroy(); }

    troupe::Actor forager_;
    int picked_ = 0;
};

}  // namespace

TROUPE_MODULE(hive, registry) {
    registry.add<Hive>();
}
