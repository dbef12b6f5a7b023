#include "running/sharing.hpp"

#include "os/environment.hpp"
#include "os/library.hpp"

#include <troupe/ext/interfaces.hpp>
#include <troupe/net/endpoint.hpp>

#include <fmt/core.h>

namespace troupe::app {

void share(World& world, const RunOptions& options) {
    if (!options.is_shared()) {
        return;
    }
    if (world.replaying() && (options.host || options.join)) {
        throw Error{"a recording holds what the network sent; replay it without --host or --join"};
    }
    auto* endpoint = ext::find<net::Endpoint>(world);
    if (endpoint == nullptr) {
        throw Error{"cannot host or join: the module " + os::library_file_name("net") +
                    " is not on the module path"};
    }
    // The secret comes from the environment, since any user can see a process's arguments.
    const std::string secret = os::environment_variable("TROUPE_JOIN_SECRET").value_or("");
    endpoint->allow({.sockets = options.allow_network,
                     .microphone = options.voice,
                     .secret = secret,
                     .open = options.open});
    NetOptions wanted = options.host.value_or(options.join.value_or(NetOptions{}));
    wanted.secret = secret;
    wanted.open = options.open;
    wanted.spectator = options.spectate;
    if (options.host) {
        const std::uint16_t port = endpoint->host(wanted);
        world.log(Severity::info, fmt::format("hosting on {}:{}", wanted.address, port));
    } else if (options.join) {
        wanted.required = true;
        endpoint->join(wanted);
    }
}

}  // namespace troupe::app
