#include "core/build_id.hpp"

#include "core/library.hpp"

#include <troupe/core/version.hpp>

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace troupe::detail {

std::string build_id(const Catalog& catalog) {
    static const char in_the_core = 0;
    std::vector addresses{reinterpret_cast<std::uintptr_t>(&in_the_core)};
    for (const Type& type : catalog.types()) {
        addresses.push_back(reinterpret_cast<std::uintptr_t>(type.description->construct));
    }
    std::vector<std::string> ids = library_ids(addresses);
    std::ranges::sort(ids);
    std::uint64_t sum = 0;
    for (const std::string& id : ids) {
        sum = XXH3_64bits_withSeed(id.data(), id.size(), sum);
    }
    return fmt::format("{}+{:016x}", TROUPE_VERSION, sum);
}

}  // namespace troupe::detail
