#include "sharing.hpp"

#include "core/assembly.hpp"

#include <troupe/net/detail/door.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace troupe::app {

void share(World& world, const RunOptions& options) {
    if (!options.is_shared()) {
        return;
    }
    if (world.replaying()) {
        throw Error{"a recording holds what the network sent; replay it without --host or --join"};
    }
    const std::span<const detail::Type> types = detail::catalog_of(world).types();
    const auto type = std::ranges::find(types, "net", &detail::Type::name);
    auto* door = type == types.end() || !type->description->subsystem
                     ? nullptr
                     : dynamic_cast<detail::NetDoor*>(&detail::start_subsystem(world, *type));
    if (door == nullptr) {
        throw Error{"cannot host or join: the module net.so is not on the module path"};
    }
    NetOptions wanted = options.host.value_or(options.join.value_or(NetOptions{}));
    // An argument would show in every user's list of processes.
    if (const char* secret = std::getenv("TROUPE_JOIN_SECRET")) {  // NOLINT(concurrency-mt-unsafe)
        wanted.secret = secret;
    }
    if (options.host) {
        const std::uint16_t port = door->host(wanted);
        world.log(Severity::info, fmt::format("hosting on {}:{}", wanted.address, port));
    } else {
        wanted.required = true;
        door->join(wanted);
    }
}

}  // namespace troupe::app
