// A user's module. The test builds it with nothing but the flags in troupe.pc.

#include <troupe/troupe.hpp>

class Lighthouse : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Lighthouse>& type) {
        type.name("Lighthouse").needs<troupe::Spin>([](troupe::Spin& spin) {
            spin.degrees_per_second = 12;
        });
    }

    void start() override { actor().get<troupe::Hierarchy>()->set_position({0, 30, 0}); }
};

TROUPE_MODULE(lighthouse, registry) {
    registry.add<Lighthouse>();
}
