#pragma once

// The hash of a world covers everything that decides its future. It covers nothing that depends on
// the process or on where the game is installed: no slot, address, type id or full path. The hash
// is made of parts, so that a replay can say what differs.

#include "core/catalog.hpp"

#include <map>
#include <string>
#include <vector>

namespace troupe::core {

/// The fields that a hash reads, by their types' names, each list in alphabetical order. A type
/// that is not listed is left out.
struct Coverage {
    using Lists = std::map<std::string, std::vector<std::string>, std::less<>>;

    /// Includes subsystems.
    Lists behaviours;
    /// Includes structs.
    Lists messages;
};

/// Every field of every registered type.
TROUPE_API Coverage coverage_of(const World& world);

/// There is a part for each behaviour type in use, a part named "@name" for each subsystem that has
/// been changed, and the parts named below.
using HashParts = std::map<std::string, std::uint64_t, std::less<>>;
inline constexpr const char* clock_part = "(clock)";
inline constexpr const char* tree_part = "(tree)";
inline constexpr const char* messages_part = "(messages)";
/// The `opaque` fields.
inline constexpr const char* stowed_part = "(stowed)";

/// With a null coverage, every field is hashed. No lane may be running.
TROUPE_API HashParts hash_parts(const World& world, const Coverage* coverage = nullptr);
TROUPE_API std::uint64_t combine(const HashParts& parts);

/// Whether a started subsystem's fields still have their initial values.
TROUPE_API bool is_untouched(const World& world, const Type& subsystem);

/// The portable name of a file that is outside the game, made from its folder's name and its own.
TROUPE_API std::string name_outside(std::string_view path);

}  // namespace troupe::core
