#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/net/options.hpp>

namespace troupe::net {

/// The interface through which the `troupe` command uses `Net`, which it does not link.
class TROUPE_API Endpoint {
public:
    virtual ~Endpoint() = default;

    virtual std::uint16_t host(const NetOptions& options) = 0;
    virtual void join(const NetOptions& options) = 0;
    virtual void leave() = 0;
    virtual void allow(const NetPermissions& permissions) = 0;
};

}  // namespace troupe::net
