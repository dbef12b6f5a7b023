#pragma once

#include <cstdint>
#include <string>

namespace troupe {

struct NetOptions {
    /// A name or an IPv4 address. A host listens on that one alone; "0.0.0.0" is all of them.
    std::string address = "127.0.0.1";
    /// For a host, 0 is any that is free.
    std::uint16_t port = 0;
    /// If the host has one, a client must have the same. It is never sent.
    std::string secret{};
    /// For a client: the world quits if it cannot join.
    bool required = false;
};

}  // namespace troupe
