#pragma once

// ENet believes what a datagram says of the packet that it is part of, and allocates that much. So
// a datagram is looked through before ENet reads it.

#include <troupe/core/compiler.hpp>

#include <optional>
#include <string_view>

namespace troupe::net {

struct EnetCommands {
    std::size_t count = 0;
    bool connects = false;
    bool has_fragments = false;
};

/// Returns nothing for a datagram that Troupe's own use of ENet would never produce.
[[nodiscard]] TROUPE_API std::optional<EnetCommands> commands_in(std::string_view datagram);

}  // namespace troupe::net
