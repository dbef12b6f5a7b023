#include <troupe/navigation/navigation.hpp>
#include <troupe/core/module.hpp>

TROUPE_MODULE(navigation, registry) {
    troupe::add_navigation(registry);
}
