#include <troupe/core/module.hpp>
#include <troupe/navigation/navigation.hpp>

TROUPE_MODULE(navigation, registry) {
    troupe::add_navigation(registry);
}
