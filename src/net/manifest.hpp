#pragma once

#include <troupe/core/world.hpp>

#include <map>

#include "protocol.hpp"

namespace troupe::net {

/// What two peers must agree on, as a digest for each name.
struct Manifest {
    /// Behaviours and messages, as "the behaviour Health". Both must have each.
    std::map<std::string, std::uint64_t> types{};
    /// The scene and the prefab files that it has loaded so far. Those that both have count.
    std::map<std::string, std::uint64_t> files{};
};

[[nodiscard]] Manifest manifest_of(World& world);

void write(ByteWriter& out, const Manifest& manifest);
[[nodiscard]] Manifest read_manifest(ByteReader& in);

/// In words, or empty if there are none.
[[nodiscard]] std::string differences(const Manifest& host, const Manifest& client);

}  // namespace troupe::net
