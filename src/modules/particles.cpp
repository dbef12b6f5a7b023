#include <troupe/core/module.hpp>
#include <troupe/particles/particles.hpp>

TROUPE_MODULE(particles, registry) {
    troupe::add_particles(registry);
}
