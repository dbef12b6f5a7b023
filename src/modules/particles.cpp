#include <troupe/particles/particles.hpp>
#include <troupe/core/module.hpp>

TROUPE_MODULE(particles, registry) {
    troupe::add_particles(registry);
}
