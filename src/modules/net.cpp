#include <troupe/core/module.hpp>
#include <troupe/net/net.hpp>

TROUPE_MODULE(net, registry) {
    troupe::add_net(registry);
}
