// A wrapper changes what another behaviour does, and neither knows the other's code:
//
//     build/troupe run samples/armour/dummies.json --modules build/samples

#include <troupe/behaviours/health.hpp>
#include <troupe/troupe.hpp>

namespace {

class Armour : public troupe::Behaviour {
public:
    float absorbs = 5;

    static void describe(troupe::BehaviourType<Armour>& type) {
        type.name("Armour")
            .doc("Weakens each blow, and stops a light one altogether.")
            .property("absorbs", &Armour::absorbs, {.doc = "Taken off each Damage", .min = 0})
            .wraps<&Armour::soften>();
    }

private:
    // Without `next`, the message reaches no handler and no wire.
    void soften(troupe::Damage& blow, troupe::Next<troupe::Damage> next) const {
        blow.amount -= absorbs;
        if (blow.amount > 0) {
            next(blow);
        }
    }
};

}  // namespace

TROUPE_MODULE(armour, registry) {
    registry.add<Armour>();
}
