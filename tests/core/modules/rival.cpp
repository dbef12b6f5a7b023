// Another type that calls itself "Door".

#include <troupe/core.hpp>

struct Gate : troupe::Behaviour {
    static void describe(troupe::BehaviourType<Gate>& type) { type.name("Door"); }
};

TROUPE_MODULE(rival, registry) {
    registry.add<Gate>();
}
