#include "casting.hpp"

#include <algorithm>

namespace troupe::net {
namespace {

/// By its name, or that of a type that it extends.
bool is_among(const detail::Type& type, std::span<const std::string> names) {
    return std::ranges::find(names, type.name) != names.end() ||
           (type.base != nullptr && is_among(*type.base, names));
}

bool reads_devices(const detail::Type& type) {
    const auto is_device = [](const detail::Type* needed) {
        return needed->name == "input" || needed->name == "xr";
    };
    return std::ranges::any_of(type.subsystems, is_device) ||
           std::ranges::any_of(type.needs,
                               [](const detail::Type* needed) { return reads_devices(*needed); });
}

bool is_logic(const detail::Type& type) {
    return type.description->update != nullptr || !type.description->methods.empty();
}

}  // namespace

bool runs_here(const detail::Type& type, const Net& net, Standing standing, bool is_replicated) {
    static const std::array<std::string, 1> own{"Replicated"};
    static const std::array<std::string, 1> bodies{"Body"};
    static const std::array<std::string, 1> characters{"Character"};
    if (is_among(type, own) || is_among(type, net.everywhere)) {
        return true;
    }
    if (is_among(type, net.owner_only) || is_among(type, characters) || reads_devices(type)) {
        return standing.is_owner;
    }
    if (!is_replicated || !is_logic(type)) {
        return true;
    }
    // A body that a client moves is kinematic on the host, as a disabled one is.
    return standing.is_host && (standing.is_owner || !is_among(type, bodies));
}

}  // namespace troupe::net
