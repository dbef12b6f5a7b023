// The test program links this module, so it is loaded before any test runs.

#include <troupe/core.hpp>

namespace {

struct Bell : troupe::Behaviour {
    static void describe(troupe::BehaviourType<Bell>& type) { type.name("Bell"); }
};

}  // namespace

TROUPE_MODULE(linked, registry) {
    registry.add<Bell>();
}
