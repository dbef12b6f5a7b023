#include <troupe/core/module.hpp>
#include <troupe/script/script.hpp>

TROUPE_MODULE(script, registry) {
    troupe::add_scripts(registry);
}
