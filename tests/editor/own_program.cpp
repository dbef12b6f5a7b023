// A user's program, with a behaviour that is in no module.

#include <troupe/app/run.hpp>
#include <troupe/troupe.hpp>

struct Kazoo : troupe::Behaviour {
    float pitch = 440;

    static void describe(troupe::BehaviourType<Kazoo>& type) {
        type.name("Kazoo").property("pitch", &Kazoo::pitch);
    }
};

int main(int argc, char** argv) {
    troupe::Registry registry = troupe::stock_registry();
    registry.add<Kazoo>();
    return troupe::run(registry, argc, argv);
}
