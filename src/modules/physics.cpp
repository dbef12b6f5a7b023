#include <troupe/core/module.hpp>
#include <troupe/physics/physics.hpp>

TROUPE_MODULE(physics, registry) {
    troupe::add_physics(registry);
}
