#pragma once

#include <troupe/core/world.hpp>

#include <map>

#include "protocol.hpp"

namespace troupe::net {

/// What two peers must agree on, as a digest for each name.
struct Manifest {
    /// Behaviours and messages, with keys such as "the behaviour Health". Both peers must have
    /// every one.
    std::map<std::string, std::uint64_t> types{};
    /// The scene, its regions' files and the prefab files loaded so far. Only files that both peers
    /// have are compared.
    std::map<std::string, std::uint64_t> files{};

    /// The scene's key in `files`.
    static constexpr const char* scene = "the scene";
};

[[nodiscard]] TROUPE_API Manifest manifest_of(World& world);
/// The same with Windows's line ends, which a checkout may have added.
[[nodiscard]] std::uint64_t digest_of_file(const std::string& file);

TROUPE_API void write(ByteWriter& out, const Manifest& manifest);
[[nodiscard]] TROUPE_API Manifest read_manifest(ByteReader& in);

/// Describes the differences in words. The result is empty if there are none.
[[nodiscard]] TROUPE_API std::string differences(const Manifest& host, const Manifest& client);

}  // namespace troupe::net
