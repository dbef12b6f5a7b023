#include <troupe/core/module.hpp>
#include <troupe/ui/ui.hpp>

TROUPE_MODULE(ui, registry) {
    troupe::add_ui(registry);
}
