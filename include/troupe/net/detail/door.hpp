#pragma once

#include <troupe/net/options.hpp>

namespace troupe::detail {

/// What the command sees of `Net`, which it does not link.
class NetDoor {
public:
    virtual ~NetDoor() = default;

    virtual std::uint16_t host(const NetOptions& options) = 0;
    virtual void join(const NetOptions& options) = 0;
    virtual void leave() = 0;
};

}  // namespace troupe::detail
