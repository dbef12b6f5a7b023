#include "elapsed.hpp"

#include <troupe/behaviours/lifetime.hpp>

namespace troupe {

void Lifetime::describe(BehaviourType<Lifetime>& type) {
    type.name("Lifetime")
        .doc("Destroys its actor after a while.")
        .property("seconds", &Lifetime::seconds, {.doc = "How long it lives", .min = 0})
        .state("age", &Lifetime::age_, {.doc = "Seconds that it has lived"});
}

void Lifetime::update(float dt) {
    age_ += dt;
    if (has_reached(age_, seconds)) {
        actor().destroy();
    }
}

}  // namespace troupe
