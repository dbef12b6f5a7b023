#include "elapsed.hpp"

#include <troupe/behaviours/lifetime.hpp>

namespace troupe {

void Lifetime::describe(BehaviourType<Lifetime>& type) {
    type.name("Lifetime")
        .doc("Destroys its actor after a while.")
        .property("seconds", &Lifetime::seconds, {.doc = "How long the actor lives", .min = 0})
        .state("age", &Lifetime::age_, {.doc = "How long the actor has lived, in seconds"});
}

void Lifetime::update(float dt) {
    age_ += dt;
    if (has_reached(age_, seconds)) {
        actor().destroy();
    }
}

}  // namespace troupe
