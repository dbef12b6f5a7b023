// A user's module. The test builds it with nothing but the flags in troupe-physics.pc.

#include <troupe/behaviours/body.hpp>
#include <troupe/troupe.hpp>

class Rocket : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Rocket>& type) {
        type.name("Rocket").needs<troupe::Body>();
    }

    void start() override { actor().get<troupe::Body>()->set_velocity({60, 0, 0}); }
};

TROUPE_MODULE(rocket, registry) {
    registry.add<Rocket>();
}
